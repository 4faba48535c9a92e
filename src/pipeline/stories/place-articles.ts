import { lockCopies } from '../../articles/index.js';
import type { Context, Queryable } from '../../platform/index.js';
import {
  clusterArrivals,
  cosine,
  keyTermsOf,
  leaderOf,
  OPENING_WORDS,
  profileOfReport,
  type Arrival,
  type Cluster,
} from '../../text/analysis/index.js';
import type { ArticleVersion } from '../analysis/examine-texts.js';
import { readFrequencies } from '../analysis/term-frequencies.js';
import { fromBytes } from '../analysis/word-codes.js';
import { findCandidateIds, loadStories, periodOf, saveStories, type Listing } from './stored-stories.js';
import { weightsFromBytes } from './weight-bytes.js';

/** An edited article leaves its story only if next to nothing of it is left. */
const LEAST_COSINE_TO_STAY = 0.15;
const NEEDS_STORY = `a.status in ('GATHERED', 'PUBLISHED') and a.story_version is distinct from a.content_version`;

interface Unplaced extends ArticleVersion, Record<'terms' | 'names' | 'title' | 'body', Buffer> {
  language: string | null;
  listedAt: Date;
  isScholarly: boolean;
  /** The id of its original, or its own. */
  groupId: string;
  /** Where it stood before it was edited. */
  formerStoryId: string | null;
  /** Where another article with the same text stands. */
  copyStoryId: string | null;
}

/** Gives each released article a story, once for each version of its text. */
export async function placeInStories(ctx: Context, ids: string[]): Promise<void> {
  await ctx.transaction(async (tx) => {
    // One batch at a time: of two first reports analysed at once, the later one sees the other's story.
    await lockCopies(tx);
    const unplaced = await findUnplaced(tx, ids);
    if (unplaced.length === 0) return;

    // One article speaks for its copies, so that a widely reprinted text does not weigh more.
    const speakers = new Map<string, Unplaced>();
    for (const article of unplaced) {
      if (!article.copyStoryId && !speakers.has(article.groupId)) speakers.set(article.groupId, article);
    }
    const { byGroup, stored } = await cluster(tx, [...speakers.values()], unplaced);
    const storyIds = unplaced.map(({ copyStoryId, groupId }) => {
      const story = copyStoryId ? stored.get(copyStoryId) : byGroup.get(groupId);
      return story && leaderOf(story).storyId;
    });
    await tx.query(
      `update articles a set story_id = p.story_id, story_version = p.version
       from unnest($1::bigint[], $2::bigint[], $3::int[]) as p (id, story_id, version)
       where a.id = p.id and a.id = any($1)`,
      [unplaced.map(({ id }) => id), storyIds, unplaced.map(({ contentVersion }) => contentVersion)],
    );
  });
}

function findUnplaced(tx: Queryable, ids: string[]): Promise<Unplaced[]> {
  return tx.query<Unplaced>(
    `select a.id, a.content_version as "contentVersion", a.language, a.listed_at as "listedAt",
       coalesce(a.doi, a.venue) is not null as "isScholarly",
       coalesce(a.duplicate_of_id, a.id) as "groupId", a.story_id as "formerStoryId",
       coalesce(
         (select story_id from articles where id = a.duplicate_of_id and story_version = content_version),
         (select story_id from articles
          where duplicate_of_id = coalesce(a.duplicate_of_id, a.id) and story_version = content_version limit 1)
       ) as "copyStoryId",
       n.story_terms as terms, n.story_names as names, n.title_words as title,
       substring(n.body_words for ${OPENING_WORDS * Int32Array.BYTES_PER_ELEMENT}) as body
     from articles a, lateral (select * from article_analyses where article_id = a.id limit 1) n
     where a.id = any($1) and ${NEEDS_STORY} and n.content_version = a.content_version
     order by a.listed_at, a.id`,
    [ids],
  );
}

async function cluster(
  tx: Queryable,
  speakers: Unplaced[],
  unplaced: Unplaced[],
): Promise<Record<'byGroup' | 'stored', Map<string, Cluster>>> {
  const reports = await describe(tx, speakers);
  const candidateIds = await findCandidateIds(tx, reports);
  const knownIds = unplaced.flatMap((article) => article.copyStoryId ?? article.formerStoryId ?? []);
  const stored = await loadStories(tx, [...candidateIds.flat(), ...knownIds]);

  const byGroup = new Map<string, Cluster>();
  const arrivals: (Listing & Arrival)[] = [];
  reports.forEach(({ article, ...listing }, index) => {
    const former = article.formerStoryId ? stored.get(article.formerStoryId) : undefined;
    const stays = former && staysIn(former, listing.cluster);
    byGroup.set(article.groupId, stays ? former : listing.cluster);
    if (!stays) {
      arrivals.push({ ...listing, stored: candidateIds[index]?.flatMap((id) => stored.get(id) ?? []) ?? [] });
    }
  });
  clusterArrivals(arrivals);
  await saveStories(tx, arrivals);
  return { byGroup, stored };
}

function staysIn({ profile: story }: Cluster, { profile: edited }: Cluster): boolean {
  return story.terms.size === 0
    ? edited.terms.size === 0
    : cosine(story.terms, edited.terms) >= LEAST_COSINE_TO_STAY;
}

async function describe(tx: Queryable, articles: Unplaced[]): Promise<(Listing & { article: Unplaced })[]> {
  const reports = articles.map((article) => ({
    article,
    language: article.language,
    listedAt: article.listedAt,
    // Two papers on one subject are not one event, so a paper has no terms to be matched by.
    terms: article.isScholarly ? new Map<number, number>() : weightsFromBytes(article.terms),
    names: weightsFromBytes(article.names),
    title: fromBytes(article.title),
    body: fromBytes(article.body),
  }));
  const frequenciesIn = await readFrequencies(
    tx,
    reports,
    reports.flatMap(({ terms }) => [...terms.keys()]),
  );
  return reports.map((report) => {
    const profile = profileOfReport(report, frequenciesIn(report));
    const cluster = { storyId: null, profile };
    return { article: report.article, cluster, keyTerms: keyTermsOf(profile), period: periodOf(profile) };
  });
}
