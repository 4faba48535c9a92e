// Runs after a batch's fingerprints are committed. So of two copies analysed at once, at least one finds the other.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import { detachCopies, lockCopies } from '../../articles/index.js';
import { selectIds } from '../../platform/database/select-ids.js';
import type { Context, Queryable } from '../../platform/index.js';
import { isCopy, type Signature } from '../../text/analysis/index.js';
import { RECURRENCE_MS } from '../../intake/index.js';
import { joinGroups, type CopyPair } from './join-groups.js';
import type { ArticleVersion } from '../analysis/examine-texts.js';
import { fromBytes } from '../analysis/word-codes.js';

/** Bounds the work for a fingerprint that many articles have, such as one from a footer. */
const ARTICLES_PER_FINGERPRINT = 12;
const CANDIDATES_PER_ARTICLE = 6;

interface Compared {
  id: string;
  candidateIds: string[];
}

interface Occasion {
  /** Its source and link; null without a source. */
  place: string | null;
  publishedAt: Date | null;
}

/** A notice that a source gives again at the same link, days later, is news again. */
function recurs(one: Occasion, other: Occasion): boolean {
  const msApart = Math.abs(Number(one.publishedAt) - Number(other.publishedAt));
  return one.place !== null && one.place === other.place && msApart > RECURRENCE_MS;
}

/** An article leaves its group and rejoins its copies in one transaction, or a paid one's reprints would be free in between. */
export async function linkCopies(ctx: Context, ids: string[]): Promise<void> {
  const groupedIds = await findGrouped(ctx.db, ids);
  const compared = await findCandidates(ctx.db, ids);
  const pairs = [...(await findJoinedByHand(ctx.db, ids)), ...(await confirmCopies(ctx.db, compared))];
  if (groupedIds.length === 0 && pairs.length === 0) return;
  await ctx.transaction(async (tx) => {
    await lockCopies(tx);
    await detachCopies(tx, groupedIds);
    await joinGroups(tx, pairs);
  });
}

/** One whose text has changed since its analysis keeps its place until it comes by again. */
function findGrouped(db: Queryable, ids: string[]): Promise<string[]> {
  return selectIds(
    db,
    `select id from articles a
     where id = any($1) and content_version = (select content_version from article_analyses where article_id = a.id)
       and coalesce(duplicate_of_id, (select id from articles where duplicate_of_id = a.id limit 1)) is not null`,
    [ids],
  );
}

/** For each article, those that share the most of its rarer fingerprints. */
function findCandidates(db: Queryable, ids: string[]): Promise<Compared[]> {
  return db.query<Compared>(
    `select n.article_id as id, array(
       select other_id::text
       from unnest(n.fingerprints) as own (hash),
         lateral (
           select array(
             select f.article_id from fingerprints f where f.hash = own.hash and f.article_id <> n.article_id
             order by f.article_id limit ${ARTICLES_PER_FINGERPRINT}
           ) as ids offset 0
         ) as sharing,
         unnest(sharing.ids) as other_id
       group by other_id order by sum(cardinality(sharing.ids)::float ^ -2) desc, other_id
       limit ${CANDIDATES_PER_ARTICLE}
     ) as "candidateIds"
     from article_analyses n where n.article_id = any($1) order by n.article_id`,
    [ids],
  );
}

async function confirmCopies(db: Queryable, compared: Compared[]): Promise<CopyPair[]> {
  const involved = compared.flatMap(({ id, candidateIds }) =>
    candidateIds.length > 0 ? [id, ...candidateIds] : [],
  );
  if (involved.length === 0) return [];
  const rows = await db.query<ArticleVersion & Occasion & { title: Buffer; body: Buffer; hasMedia: boolean }>(
    `select article_id as id, n.content_version as "contentVersion", title_words as title, body_words as body,
       jsonb_path_exists(a.enclosures, '$[*].type ? (@ like_regex "^(audio|video)/|bittorrent")') as "hasMedia",
       a.source_id || ' ' || coalesce(a.url, '') as place, a.published_at as "publishedAt"
     from article_analyses n join articles a on a.id = n.article_id where article_id = any($1)`,
    [[...new Set(involved)]],
  );
  const signed = new Map<string, ArticleVersion & Occasion & Signature>(
    rows.map((row) => [row.id, { ...row, title: fromBytes(row.title), body: fromBytes(row.body) }]),
  );
  const pairs: CopyPair[] = [];
  for (const { id, candidateIds } of compared) {
    const article = signed.get(id);
    for (const candidate of candidateIds.map((candidateId) => signed.get(candidateId))) {
      if (!article || !candidate || recurs(article, candidate)) continue;
      if (isCopy(article, candidate)) pairs.push([article, candidate]);
    }
    await letOthersRun();
  }
  return pairs;
}

async function findJoinedByHand(db: Queryable, ids: string[]): Promise<CopyPair[]> {
  const rows = await db.query<{ pair: CopyPair }>(
    `select (
       select json_agg(json_build_object('id', id::text, 'contentVersion', content_version))
       from articles where id in (c.article_id, c.other_id)
     ) as pair
     from copy_corrections c where c.article_id = any($1) and c.is_copy order by c.article_id, c.other_id`,
    [ids],
  );
  return rows.map(({ pair }) => pair);
}
