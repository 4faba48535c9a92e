// The pipeline's own statements on `stale_articles`.
import type { StepName } from '../articles/index.js';
import { countRows, IS_LIVE, messageOf, onlyRow, type Queryable } from '../platform/index.js';

export interface StaleArticle {
  id: string;
  steps: StepName[];
  mark: string;
}

/** Those of the ids in `$1`, or all. After a failure an article rests, twice as long each time, for up to nine hours. */
const WAITING = `($1::bigint[] is null or article_id = any($1))
  and (now() between failed_at and failed_at + 2 ^ least(failures, 15) * interval '1 second') is not true`;

/** The articles of `$1` that still have the marks of `$2`. One that is locked is being marked again. */
const UNCHANGED = `article_id = any(array(
  select article_id from stale_articles where article_id = any($1) and mark = any($2) for update skip locked))`;

const idsAndMarks = (articles: StaleArticle[]): string[][] => [
  articles.map(({ id }) => id),
  articles.map(({ mark }) => mark),
];

/** Stops counting at `most`. */
export function countWaiting(
  db: Queryable,
  articleIds: readonly string[] | null,
  most: number,
): Promise<number> {
  return countRows(db, `from (select from stale_articles where ${WAITING} limit ${most}) waiting`, [
    articleIds,
  ]);
}

/** Takes the oldest that nobody is working on. They are the lease's for as long as it is held. */
export function claim(
  db: Queryable,
  lease: string,
  articleIds: readonly string[] | null,
  most: number,
): Promise<StaleArticle[]> {
  return db.query(
    `with claimed as (
       update stale_articles set lease = $2 where article_id = any(array(
         select article_id from stale_articles s where ${WAITING} and not exists (select from leases where name = s.lease and ${IS_LIVE})
         order by article_id limit ${most} for update skip locked))
       returning article_id as id, steps, mark
     )
     select * from claimed order by id`,
    [articleIds, lease],
  );
}

/** Returns those that may go on to the next step: the others were marked again meanwhile, and wait for a new claim. */
export async function recordStep(
  db: Queryable,
  articles: StaleArticle[],
  step: StepName,
): Promise<StaleArticle[]> {
  return db.prepared(
    `with through as (delete from stale_articles where ${UNCHANGED} and steps <@ array[$3]),
       going_on as (
         update stale_articles set steps = array_remove(steps, $3) where ${UNCHANGED} and not steps <@ array[$3]
         returning article_id as id, steps, mark
       )
     select * from going_on order by id`,
    [...idsAndMarks(articles), step],
  );
}

export async function recordFailure(
  db: Queryable,
  article: StaleArticle,
  step: StepName,
  error: unknown,
): Promise<void> {
  await db.query(
    `update stale_articles set failures = failures + 1, failed_at = now(), last_error = $3 where ${UNCHANGED}`,
    [...idsAndMarks([article]), `${step}: ${messageOf(error)}`],
  );
}

interface Backlog {
  waiting: number;
  failing: number;
  lastError: string | null;
}

export function readBacklog(db: Queryable): Promise<Backlog> {
  return onlyRow(
    db,
    `select count(*)::int as waiting, count(failed_at)::int as failing,
       (select last_error from stale_articles where failed_at is not null order by failed_at desc limit 1) as "lastError"
     from stale_articles`,
  );
}
