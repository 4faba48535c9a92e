// Worked out when asked for, since topicality fades and digests change.
import { DAY_MS, inOrderOf, Parameters, type Context } from '../../platform/index.js';
import { heaviest, MAX_ANALYSED_CHARACTERS, readPassage, type Profile } from '../../text/analysis/index.js';
import { findKindredStoryIds, readSubjects } from '../../pipeline/index.js';
import { editableBy } from './lock-article.js';

const KEY_TERMS = 15;
/** A retelling in other words still keeps about this much of a report's names and terms. */
const SHARE_TO_COVER = 1 / 3;
const HALF_LIFE_MS = 7 * DAY_MS;

export interface Assessment {
  id: string;
  completeness: number | null;
  missedIds: string[];
  relevance: number | null;
  topicality: number;
  lastReportedAt: Date | null;
}

interface Assessed {
  id: string;
  text: string;
  /** Its digest's articles in its own language: words cannot be matched across languages. */
  entryIds: string[];
  creditedIds: string[];
}

/** Null for a gathered article, and for anybody but the article's author and moderators. */
export async function assessArticles(ctx: Context, ids: readonly string[]): Promise<(Assessment | null)[]> {
  const articles = await findAssessed(ctx, ids);
  if (articles.length === 0) return ids.map(() => null);
  const involved = new Set(
    articles.flatMap((article) => [article.id, ...article.entryIds, ...article.creditedIds]),
  );
  const subjects = await readSubjects(ctx.db, [...involved], ctx.now());
  const analysed = articles.flatMap((article) => {
    const subject = subjects.get(article.id);
    return subject ? [{ ...article, subject, ...compareWithSources(article, subject, subjects) }] : [];
  });
  const dates = await findLastReports(ctx, analysed);

  const assessments = analysed.map(({ id, completeness, missedIds, relevance }, index) => {
    const lastReportedAt = dates[index] ?? null;
    const age = lastReportedAt ? Math.max(0, ctx.now().getTime() - lastReportedAt.getTime()) : Infinity;
    return {
      id,
      completeness,
      missedIds,
      relevance,
      lastReportedAt,
      topicality: 0.5 ** (age / HALF_LIFE_MS),
    };
  });
  return inOrderOf(ids, assessments);
}

function findAssessed(ctx: Context, ids: readonly string[]): Promise<Assessed[]> {
  const parameters = new Parameters();
  return ctx.db.query<Assessed>(
    `select a.id, left(a.title || e'\\n\\n' || a.text, ${MAX_ANALYSED_CHARACTERS}) as text,
       array(
         select o.id::text from assignment_articles w join assignments s on s.id = w.assignment_id
           join digest_entries e on e.digest_id = s.digest_id join articles o on o.id = e.article_id
         where w.article_id = a.id and o.status in ('GATHERED', 'PUBLISHED') and (o.language = a.language) is not false
         order by e.position
       ) as "entryIds",
       array(select credited_id::text from credits where article_id = a.id and credited_id is not null) as "creditedIds"
     from articles a
     where a.id = any(${parameters.add(ids)}) and a.origin = 'WRITTEN' and ${editableBy(ctx.actor, parameters)}`,
    parameters.values,
  );
}

function compareWithSources(
  article: Assessed,
  subject: Profile,
  subjects: Map<string, Profile>,
): Pick<Assessment, 'completeness' | 'missedIds' | 'relevance'> & { coveredIds: string[] } {
  const termsOf = (id: string): number[] => [...(subjects.get(id)?.terms.keys() ?? [])];
  const words = new Set(readPassage(article.text).tokens.map((token) => token.hash));
  const isCovered = (id: string): boolean => shareFound(subjects.get(id), words) >= SHARE_TO_COVER;
  const entryIds = article.entryIds.filter((id) => termsOf(id).length > 0);
  const missedIds = entryIds.filter((id) => !isCovered(id));
  const hasDigest = entryIds.length > 0;
  return {
    completeness: hasDigest ? 1 - missedIds.length / entryIds.length : null,
    missedIds,
    relevance: hasDigest ? shareFound(subject, new Set(entryIds.flatMap(termsOf))) : null,
    coveredIds: [...entryIds, ...article.creditedIds].filter(isCovered),
  };
}

/** How much of the weight of a subject's key terms is among these words. */
function shareFound(subject: Profile | undefined, words: Set<number>): number {
  let found = 0;
  let total = 0;
  for (const [term, weight] of subject ? heaviest(subject.terms, KEY_TERMS) : []) {
    total += weight;
    if (words.has(term)) found += weight;
  }
  return total > 0 ? found / total : 0;
}

/** For each article, the date of the newest gathered report among the sources it covers and its kindred stories. */
async function findLastReports(
  ctx: Context,
  articles: { subject: Profile; coveredIds: string[] }[],
): Promise<(Date | null)[]> {
  const subjects = articles.map(({ subject }) => subject);
  const storyIds = await findKindredStoryIds(ctx.db, subjects);
  const wanted = articles.map(({ coveredIds }, place) => ({
    place,
    ids: coveredIds,
    stories: storyIds[place],
  }));
  const rows = await ctx.db.query<{ date: Date | null }>(
    `select (
       select max(listed_at) from articles
       where origin = 'GATHERED' and (id = any(w.ids) or story_id = any(w.stories))
     ) as date
     from jsonb_to_recordset($1) as w (place int, ids bigint[], stories bigint[]) order by place`,
    [JSON.stringify(wanted)],
  );
  return rows.map(({ date }) => date);
}
