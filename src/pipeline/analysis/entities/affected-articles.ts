import type { Queryable } from '../../../platform/index.js';
import { codesOfName } from '../../../text/analysis/index.js';
import { toBytes } from '../word-codes.js';

interface AffectedPage {
  ids: string[];
  /** Articles below this id have not been looked at. Undefined when none is left. */
  nextId?: string;
}

const PAGE_SIZE = 200;
const LOOKED_AT_PER_PAGE = 5000;
/** With more words to look for, it is quicker to annotate every article. */
const MAX_PROBES = 60;

/**
 * The next articles that a change of these entries may touch, newest first: those that mention one, and those whose
 * stored words include a word of one of their names. Neither needs the text.
 */
export async function findAffectedArticles(
  db: Queryable,
  entryIds: string[],
  belowId: string,
): Promise<AffectedPage> {
  const probes = await probesFor(db, entryIds);
  const lookedAt = probes ? LOOKED_AT_PER_PAGE : PAGE_SIZE;
  const [page] = await db.query<{ ids: string[]; lastId: string | null }>(
    `with older as (
       select article_id, entity_ids from article_entities where article_id < $1 order by article_id desc limit ${lookedAt}
     )
     select array(
       select article_id::text from (select * from older order by article_id desc) o
       where $3::bytea[] is null or entity_ids && $2::bigint[] or exists (
         select from (select title_words || body_words from article_analyses where article_id = o.article_id offset 0)
           as n (words), unnest($3::bytea[]) as probe
         where position(probe in words) > 0
       )
       order by o.article_id desc limit ${PAGE_SIZE}
     ) as ids, (select min(article_id) from older having count(*) = ${lookedAt}) as "lastId"`,
    [belowId, probes ? entryIds : [], probes],
  );
  const ids = page?.ids ?? [];
  return { ids, nextId: ids[PAGE_SIZE - 1] ?? page?.lastId ?? undefined };
}

/** Null when there are too many. */
async function probesFor(db: Queryable, entryIds: string[]): Promise<Buffer[] | null> {
  if (entryIds.length > MAX_PROBES) return null;
  const names = await db.query<{ name: string }>(
    'select unnest(name || aliases) as name from entities where id = any($1) and aliases is not null',
    [entryIds],
  );
  const codes = new Set(names.flatMap(({ name }) => codesOfName(name)));
  if (codes.size > MAX_PROBES) return null;
  // The first byte holds the word's kind, which depends on its place in the sentence.
  return [...codes].map((code) => toBytes(Int32Array.of(code)).subarray(1));
}
