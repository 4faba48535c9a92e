// The stories' profiles, and the index that finds them by term and time.
import { binaryByteaArray, type Queryable } from '../../platform/index.js';
import {
  HALF_LIFE_DAYS,
  leaderOf,
  shortlist,
  STORIES_PER_TERM,
  type Arrival,
  type Cluster,
  type Profile,
} from '../../text/analysis/index.js';
import { fromBytes, toBytes } from '../analysis/word-codes.js';
import { weightsFromBytes, weightsToBytes } from './weight-bytes.js';

type ProfileRow = Pick<Profile, 'reports' | 'fullness' | 'day'> &
  Record<'terms' | 'names' | 'opening', Buffer>;

/** A report's terms, as they are indexed. */
export interface Listing {
  cluster: Cluster;
  keyTerms: number[];
  period: number;
}

/** A report looks in its own period and the two beside it. */
export function periodOf(profile: Profile): number {
  return Math.floor(profile.day / HALF_LIFE_DAYS);
}

/** For each report, the ids of the few stored stories that are worth a comparison. */
export async function findCandidateIds(tx: Queryable, listings: readonly Listing[]): Promise<string[][]> {
  const termsByPeriod = new Map<number, Set<number>>();
  for (const { period, keyTerms } of listings) {
    const terms = termsByPeriod.get(period) ?? new Set();
    for (const term of keyTerms) terms.add(term);
    termsByPeriod.set(period, terms);
  }
  const keys = [...termsByPeriod].flatMap(([period, terms]) => [...terms].map((term) => ({ period, term })));
  const rows = await tx.query<{ term: number; period: number; ids: string[] }>(
    `select * from (
       select k.term, k.period, array(
         select story_id::text from story_terms t
         where t.term = k.term and t.period between k.period - 1 and k.period + 1
         order by t.period desc, t.story_id desc limit ${STORIES_PER_TERM}
       ) as ids
       from unnest($1::int[], $2::int[]) as k (term, period) offset 0
     ) found where ids <> '{}'`,
    [keys.map(({ term }) => term), keys.map(({ period }) => period)],
  );
  const found = new Map(rows.map(({ term, period, ids }) => [`${term} ${period}`, ids]));
  return listings.map((listing) =>
    shortlist(listing, (term) => found.get(`${term} ${listing.period}`) ?? []),
  );
}

/** By the ids asked for. The id of a story that was merged away gives the one that took it in. */
export async function loadStories(tx: Queryable, ids: readonly string[]): Promise<Map<string, Cluster>> {
  const rows = await tx.query<ProfileRow & { id: string; askedIds: string[] }>(
    `select s.id, asked.ids as "askedIds", s.reports, s.fullness, s.day, s.terms, s.names, s.opening
     from (
       select (select coalesce(merged_into_id, id) from stories where id = wanted.id) as id,
         array_agg(wanted.id::text) as ids
       from unnest($1::bigint[]) as wanted (id) group by 1
     ) asked, lateral (select * from stories where id = asked.id limit 1) s`,
    [[...new Set(ids)]],
  );
  const stories = new Map<string, Cluster>();
  for (const { id, askedIds, terms, names, opening, ...figures } of rows) {
    const weights = { terms: weightsFromBytes(terms), names: weightsFromBytes(names) };
    const cluster = { storyId: id, profile: { ...figures, ...weights, opening: fromBytes(opening) } };
    for (const askedId of askedIds) stories.set(askedId, cluster);
  }
  return stories;
}

/** Stores the stories that the reports ended in, giving new ones their ids. */
export async function saveStories(tx: Queryable, arrivals: readonly (Listing & Arrival)[]): Promise<void> {
  const storyOf = ({ cluster }: Arrival): Cluster => leaderOf(cluster);
  const stories = [...new Set(arrivals.map(storyOf))];
  const fresh = stories.filter((story) => story.storyId === null);
  const ids = await tx.query<{ id: string }>(
    `select nextval('stories_id_seq') as id from generate_series(1, $1::int) order by 1`,
    [fresh.length],
  );
  fresh.forEach((story, index) => (story.storyId = ids[index]?.id ?? null));

  const profiles = stories.map((story) => story.profile);
  await tx.query(
    `insert into stories (id, reports, fullness, day, terms, names, opening)
     select * from unnest($1::bigint[], $2::int[], $3::float8[], $4::float8[], $5::bytea[], $6::bytea[], $7::bytea[])
     on conflict (id) do update set (reports, fullness, day, terms, names) =
       (excluded.reports, excluded.fullness, excluded.day, excluded.terms, excluded.names)`,
    [
      stories.map((story) => story.storyId),
      profiles.map((profile) => profile.reports),
      profiles.map((profile) => profile.fullness),
      profiles.map((profile) => profile.day),
      binaryByteaArray(profiles.map((profile) => weightsToBytes(profile.terms))),
      binaryByteaArray(profiles.map((profile) => weightsToBytes(profile.names))),
      binaryByteaArray(profiles.map((profile) => toBytes(profile.opening))),
    ],
  );
  await tx.query(
    `insert into story_terms (term, period, story_id)
     select distinct unnest(terms::int[]), period, story_id
     from unnest($1::text[], $2::int[], $3::bigint[]) as listed (terms, period, story_id)
     on conflict do nothing`,
    [
      arrivals.map(({ keyTerms }) => `{${keyTerms.join()}}`),
      arrivals.map(({ period }) => period),
      arrivals.map((arrival) => storyOf(arrival).storyId),
    ],
  );
  await redirect(
    tx,
    [...new Set(arrivals.flatMap(({ stored }) => stored))].filter((story) => story.absorbedBy),
  );
}

/** A merged story's articles move, and its id leads to the story that took them in. */
async function redirect(tx: Queryable, merged: Cluster[]): Promise<void> {
  if (merged.length === 0) return;
  await tx.query(
    `with moves (old_id, new_id) as (select * from unnest($1::bigint[], $2::bigint[])),
     redirected as (
       update stories s set merged_into_id = new_id, terms = '', names = '', opening = '' from moves
       where (s.id = any($1) or s.merged_into_id = any($1)) and coalesce(s.merged_into_id, s.id) = old_id
     )
     update articles set story_id = new_id from moves where story_id = any($1) and story_id = old_id`,
    [merged.map((story) => story.storyId), merged.map((story) => leaderOf(story).storyId)],
  );
}
