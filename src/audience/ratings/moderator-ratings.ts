import { can, requirePermission, ROLES } from '../../accounts/index.js';
import { Parameters, type Context } from '../../platform/index.js';
import { moderatorPartsOf, weightedSum, type RatingPart, type ReviewRecord } from './rating-formula.js';
import { during, readPeriod, type PeriodRequest } from '../statistics/index.js';

/** A decision after this long scores as neutral. */
const USUAL_WAIT_HOURS = 24;

export interface ModeratorRating {
  userId: string;
  rating: number;
  parts: RatingPart[];
}

/** Best first. An article counts once, by the moderator's first decision on it, and their own never do. */
export async function moderatorRatings(
  ctx: Context,
  request?: PeriodRequest | null,
): Promise<ModeratorRating[]> {
  requirePermission(ctx.actor, 'watch the newsroom');
  const period = readPeriod(ctx, request);
  const parameters = new Parameters();
  const records = await ctx.db.query<ReviewRecord & { userId: string }>(
    `with decisions as (
       select r.reviewer_id, r.article_id, bool_or(r.verdict in ('PUBLISHED', 'SCHEDULED')) as is_approved,
         greatest(extract(epoch from (array_agg(r.created_at - r.submitted_at order by r.id))[1]) / 3600, 0) as hours
       from reviews r join articles a on a.id = r.article_id
       where r.verdict <> 'UNPUBLISHED' and r.reviewer_id is distinct from a.author_id
       group by 1, 2 having ${during('min(r.created_at)', period, parameters)}
     )
     select u.id as "userId", count(d.article_id)::int as articles, coalesce(sum(hours), 0)::float8 as "hoursSum",
       coalesce(sum(1 / (1 + hours / ${USUAL_WAIT_HOURS})), 0)::float8 as "promptnessSum",
       coalesce(sum(v.votes), 0)::int as votes, coalesce(sum(v.stars), 0)::float8 as "starsSum"
     from users u left join decisions d on d.reviewer_id = u.id
     left join lateral (
       select count(*) as votes, sum(stars) as stars from votes
       where d.is_approved and article_id = d.article_id and user_id <> u.id
     ) v on true
     where u.role = any(${parameters.add(ROLES.filter((role) => can({ role }, 'publish articles')))}) and not u.disabled
     group by u.id order by u.id`,
    parameters.values,
  );
  return records
    .map(({ userId, ...record }) => {
      const parts = moderatorPartsOf(record);
      return { userId, parts, rating: weightedSum(parts) };
    })
    .sort((a, b) => b.rating - a.rating);
}
