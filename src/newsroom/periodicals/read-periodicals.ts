import { z } from 'zod';
import { can, holderOfAddress, signPath, VISITOR } from '../../accounts/index.js';
import type { Reader } from '../../articles/index.js';
import {
  checkInput,
  findRows,
  inOrderOf,
  isId,
  notFound,
  pageSize,
  Parameters,
  readCursor,
  Refusal,
  toPage,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
} from '../../platform/index.js';
import { nothingForReaders } from '../digests/index.js';
import { dateSchema } from './draft-issue.js';
import { PeriodicalEntity, type Periodical } from './periodical.entity.js';
import { printableFor } from './stories.js';

const rangeSchema = z.object({ from: dateSchema.nullish(), to: dateSchema.nullish() });

const seesAll = (actor: Actor): boolean => can(actor, 'read gathered articles');

/** The latest date first. */
export async function listPeriodicals(
  ctx: Context,
  request: PageRequest & { from?: string | null; to?: string | null },
): Promise<Page<Periodical>> {
  const size = pageSize(request);
  const { from, to } = checkInput(rangeSchema, request);
  const matching = ctx.db.manager.createQueryBuilder(PeriodicalEntity, 'p');
  if (!seesAll(ctx.actor)) {
    // Its articles may all have been withdrawn, or their sources made private.
    matching.andWhere(`p.is_public and exists (select from periodical_entries e
      join articles a on a.id = e.article_id where e.periodical_id = p.id and a.is_public)`);
  }
  if (from) matching.andWhere('p.date >= :from', { from });
  if (to) matching.andWhere('p.date <= :to', { to });

  const page = matching
    .clone()
    .orderBy({ 'p.date': 'DESC', 'p.id': 'DESC' })
    .limit(size + 1);
  if (request.after) {
    const [date, id] = readCursor(request.after, (part) => dateSchema.safeParse(part).success, isId);
    page.andWhere('(p.date, p.id) < (:date, :id)', { date, id });
  }
  return toPage(
    await page.getMany(),
    size,
    (row) => [row.date, row.id],
    () => matching.getCount(),
  );
}

export async function findPeriodicals(ctx: Context, ids: readonly string[]): Promise<(Periodical | null)[]> {
  const rows = await findRows(ctx.db, PeriodicalEntity, ids);
  return rows.map((row) => (row?.isPublic || seesAll(ctx.actor) ? row : null));
}

export async function requirePeriodical(ctx: Context, id: string): Promise<Periodical> {
  const [periodical] = await findPeriodicals(ctx, [id]);
  if (!periodical) throw notFound('periodical', id);
  return periodical;
}

/** How many articles the caller's copy of each issue holds. */
export async function countStories({ actor, db }: Reader, ids: readonly string[]): Promise<number[]> {
  const parameters = new Parameters();
  const rows = await db.query<{ id: string; count: number }>(
    `select e.periodical_id as id, count(*)::int as count
     from periodical_entries e join articles a on a.id = e.article_id
     where e.periodical_id = any(${parameters.add(ids)}) and ${printableFor(actor, parameters)} group by 1`,
    parameters.values,
  );
  return inOrderOf(ids, rows).map((row) => row?.count ?? 0);
}

/** How many articles each issue holds for those who are not staff. */
export function countReaderStories({ db }: { db: Queryable }, ids: readonly string[]): Promise<number[]> {
  return countStories({ actor: VISITOR, db }, ids);
}

/** Call before offering an issue to readers, or selling it. */
export async function requireIssueForReaders(db: Queryable, id: string): Promise<void> {
  const [count] = await countReaderStories({ db }, [id]);
  if (!count) throw nothingForReaders('issue');
}

/** Whether the caller has bought each issue, or need not. */
export async function arePaidFor(ctx: Context, ids: readonly string[]): Promise<boolean[]> {
  if (can(ctx.actor, 'read paid articles')) return ids.map(() => true);
  const rows = await ctx.db.query<{ id: string }>(
    'select periodical_id as id from periodical_purchases where user_id = $1 and periodical_id = any($2)',
    [ctx.actor.userId, ids],
  );
  return ids.map((id) => rows.some((row) => row.id === id));
}

/** Staff and readers get a signed address, which gives their copy without a token. */
export async function downloadPath(ctx: Context, id: string, extension: 'epub' | 'zip'): Promise<string> {
  const path = `/periodicals/${id}.${extension}`;
  return seesAll(ctx.actor) || ctx.actor.userId ? signPath(ctx, path) : path;
}

/** Whose copy a request for a download is to get. */
export async function downloaderOf(ctx: Context, path: string, query: URLSearchParams): Promise<Actor> {
  const holder = await holderOfAddress(ctx, path, query);
  if (holder) return holder;
  if (query.has('signature') && ctx.actor.role === null) {
    throw new Refusal('UNAUTHENTICATED', 'This download address has expired. Ask for a new one.');
  }
  return ctx.actor;
}
