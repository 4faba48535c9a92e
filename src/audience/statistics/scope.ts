import { DateTime } from 'luxon';
import { requirePermission } from '../../accounts/index.js';
import { releasedFor, requireArticle, type ArticleFilter } from '../../articles/index.js';
import { Refusal, type Actor, type Context, type Parameters } from '../../platform/index.js';

const DEFAULT_DAYS = 30;
const MAX_DAYS = 731;

export interface PeriodRequest {
  from?: Date | null;
  to?: Date | null;
}

/** Whole UTC days: `from` is the first instant of the first, and `to` the last of the last. */
export interface Period {
  from: Date;
  to: Date;
}

/** The days and the articles that a set of figures is about. */
export interface Scope extends Period {
  filter: ArticleFilter;
}

export function readPeriod(ctx: Context, request?: PeriodRequest | null): Period {
  const to = inUtc(request?.to ?? ctx.now()).endOf('day');
  const from = (request?.from ? inUtc(request.from) : to.minus({ days: DEFAULT_DAYS - 1 })).startOf('day');
  if (from.year < 1 || to.year > 9999) {
    throw new Refusal('BAD_USER_INPUT', 'period: must lie between the years 1 and 9999');
  }
  if (from > to) throw new Refusal('BAD_USER_INPUT', 'period: "from" must not be after "to"');
  if (to.diff(from, 'days').days > MAX_DAYS) {
    throw new Refusal('BAD_USER_INPUT', `period: may be up to ${MAX_DAYS} days long`);
  }
  return { from: from.toJSDate(), to: to.toJSDate() };
}

export async function readScope(
  ctx: Context,
  request: { period?: PeriodRequest | null; filter?: ArticleFilter | null; articleId?: string | null },
): Promise<Scope> {
  requirePermission(ctx.actor, 'read statistics');
  const { period, filter, articleId = null } = request;
  if (articleId === null) return { ...readPeriod(ctx, period), filter: filter ?? {} };
  await requireArticle(ctx, articleId, []);
  const condition = (parameters: Parameters): string => `a.id = ${parameters.addId(articleId)}`;
  return { ...readPeriod(ctx, period), filter: { ...filter, condition } };
}

/** The SQL condition on `articles a` for the scope's articles and their copies, whatever their date. */
export function inScope(actor: Actor, { filter }: Scope, parameters: Parameters): string {
  return releasedFor(actor, { ...filter, includeDuplicates: true }, parameters);
}

export function isNarrowing(filter?: ArticleFilter | null): boolean {
  return Object.entries(filter ?? {}).some(([name, value]) => name !== 'includeDuplicates' && value != null);
}

/** The SQL condition on a column of times. */
export function during(column: string, { from, to }: Period, parameters: Parameters): string {
  return `${column} between ${parameters.add(from)} and ${parameters.add(to)}`;
}

/** The SQL condition on a `day` column. */
export function onDaysOf({ from, to }: Period, parameters: Parameters): string {
  return `day between ${parameters.add(dayOf(from))} and ${parameters.add(dayOf(to))}`;
}

export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10);
}

export function inUtc(time: Date): DateTime {
  return DateTime.fromJSDate(time, { zone: 'utc' });
}
