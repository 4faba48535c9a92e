import { Parameters, type Context } from '../../platform/index.js';
import { during, inScope, inUtc, isNarrowing, onDaysOf, type Period, type Scope } from './scope.js';

const UNITS = { DAY: 'day', WEEK: 'week', MONTH: 'month' } as const;
type Step = keyof typeof UNITS;

const NO_INTAKE = { gathered: 0, written: 0, copies: 0, positive: 0, neutral: 0, negative: 0 };
const NO_AUDIENCE = { directViews: 0, referredViews: 0, votes: 0, starsSum: 0, comments: 0 };

type Point<Counts> = Counts & { start: Date };
export type IntakePoint = Point<typeof NO_INTAKE>;
export type AudiencePoint = Point<typeof NO_AUDIENCE> & { views: number; averageStars: number | null };

export async function intakeSeries(ctx: Context, scope: Scope, step: Step): Promise<IntakePoint[]> {
  const parameters = new Parameters();
  const originals = (condition: string): string =>
    `count(*) filter (where a.duplicate_of_id is null and ${condition})::int`;
  const days = await ctx.db.query<IntakePoint>(
    `select ${startOfDay('a.listed_at')} as start,
       ${originals(`a.status = 'GATHERED'`)} as gathered, ${originals(`a.status = 'PUBLISHED'`)} as written,
       count(a.duplicate_of_id)::int as copies, ${originals(`a.tonality = 'POSITIVE'`)} as positive,
       ${originals(`a.tonality = 'NEUTRAL'`)} as neutral, ${originals(`a.tonality = 'NEGATIVE'`)} as negative
     from articles a
     where ${during('a.listed_at', scope, parameters)} and ${inScope(ctx.actor, scope, parameters)}
     group by 1`,
    parameters.values,
  );
  return addUp(days, NO_INTAKE, scope, step);
}

export async function audienceSeries(ctx: Context, scope: Scope, step: Step): Promise<AudiencePoint[]> {
  const parameters = new Parameters();
  // The whole publication's audience needs no look at the articles, and keeps the readers of those since withdrawn.
  const isCounted = isNarrowing(scope.filter)
    ? `article_id in (select a.id from articles a where ${inScope(ctx.actor, scope, parameters)})`
    : 'true';
  const days = await ctx.db.query<Point<typeof NO_AUDIENCE>>(
    `select day::timestamp at time zone 'UTC' as start, sum(direct)::int as "directViews",
       sum(referred)::int as "referredViews", 0 as votes, 0 as "starsSum", 0 as comments
     from daily_views where ${onDaysOf(scope, parameters)} and ${isCounted} group by day
     union all
     select ${startOfDay('voted_at')}, 0, 0, count(*)::int, sum(stars)::int, 0
     from votes where ${during('voted_at', scope, parameters)} and ${isCounted} group by 1
     union all
     select ${startOfDay('created_at')}, 0, 0, 0, 0, count(*)::int from comments
     where ${during('created_at', scope, parameters)} and status = 'VISIBLE' and not deleted and ${isCounted}
     group by 1`,
    parameters.values,
  );
  return addUp(days, NO_AUDIENCE, scope, step).map((point) => ({
    ...point,
    views: point.directViews + point.referredViews,
    averageStars: point.votes > 0 ? point.starsSum / point.votes : null,
  }));
}

function startOfDay(column: string): string {
  return `date_bin('1 day', ${column}, timestamptz '2000-01-01 00:00Z')`;
}

/** One point for every step of the period, also for those in which nothing happened. */
function addUp<Name extends string>(
  days: Point<Record<Name, number>>[],
  zeros: Record<Name, number>,
  { from, to }: Period,
  step: Step,
): Point<Record<Name, number>>[] {
  const unit = UNITS[step];
  const totals = new Map<number, Record<Name, number>>();
  for (let start = inUtc(from).startOf(unit); start <= inUtc(to); start = start.plus({ [unit]: 1 })) {
    totals.set(start.toMillis(), { ...zeros });
  }
  for (const day of days) {
    const total = totals.get(inUtc(day.start).startOf(unit).toMillis());
    if (total) for (const name of Object.keys(zeros) as Name[]) total[name] += day[name];
  }
  return [...totals].map(([start, total]) => ({ ...total, start: new Date(start) }));
}
