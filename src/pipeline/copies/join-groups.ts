import { regroupCopies } from '../../articles/index.js';
import type { Queryable } from '../../platform/index.js';
import type { ArticleVersion } from '../analysis/examine-texts.js';

export type CopyPair = [ArticleVersion, ArticleVersion];

interface Group {
  originalId: string;
  isWritten: boolean;
  listedAt: Date;
  /** The group that this one has joined. */
  joined?: Group;
  /** The groups that a moderator has separated from it. */
  apart?: Set<Group>;
}

/**
 * Makes one group of each pair's two, unless a text has changed since they were compared or a moderator has
 * separated them. Needs `lockCopies`.
 */
export async function joinGroups(tx: Queryable, pairs: CopyPair[]): Promise<void> {
  if (pairs.length === 0) return;
  const rows = await tx.query<ArticleVersion & Group>(
    `select a.id, a.content_version as "contentVersion",
       o.id as "originalId", o.origin = 'WRITTEN' as "isWritten", o.listed_at as "listedAt"
     from articles a join articles o on o.id = coalesce(a.duplicate_of_id, a.id)
     where a.id = any($1) and o.status in ('GATHERED', 'PUBLISHED')`,
    [pairs.flat().map(({ id }) => id)],
  );
  const members = new Map(rows.map((row) => [row.id, row]));
  const groups = new Map<string, Group>(rows.map((row) => [row.originalId, row]));
  const groupOf = ({ id, contentVersion }: ArticleVersion): Group | undefined => {
    const member = members.get(id);
    return member?.contentVersion === contentVersion ? groups.get(member.originalId) : undefined;
  };

  await markSeparated(tx, groups);
  const groupPairs = pairs.map((pair) => pair.map(groupOf));
  // Gathered copies join first: a written article leads them only if it is earlier than them all.
  for (const withWritten of [false, true]) {
    for (const [one, other] of groupPairs) {
      if (one && other && (one.isWritten || other.isWritten) === withWritten) {
        join(leaderOf(one), leaderOf(other));
      }
    }
  }

  const moved = [...groups.values()].filter((group) => group.joined);
  const newOriginalIds = moved.map((group) => leaderOf(group).originalId);
  await tx.query(
    `update articles a set duplicate_of_id = m.new_id
     from unnest($1::bigint[], $2::bigint[]) as m (old_id, new_id)
     where (a.id = any($1) or a.duplicate_of_id = any($1)) and coalesce(a.duplicate_of_id, a.id) = m.old_id`,
    [moved.map((group) => group.originalId), newOriginalIds],
  );
  await regroupCopies(tx, newOriginalIds);
}

async function markSeparated(tx: Queryable, groups: Map<string, Group>): Promise<void> {
  const rows = await tx.query<{ oneId: string; otherId: string }>(
    `select coalesce(a.duplicate_of_id, a.id) as "oneId",
       (select coalesce(duplicate_of_id, id) from articles where id = c.other_id) as "otherId"
     from articles a join copy_corrections c on c.article_id = a.id
     where (a.id = any($1) or a.duplicate_of_id = any($1)) and not c.is_copy`,
    [[...groups.keys()]],
  );
  for (const { oneId, otherId } of rows) {
    const [one, other] = [groups.get(oneId), groups.get(otherId)];
    if (one && other) (one.apart ??= new Set()).add(other);
  }
}

function join(one: Group, other: Group): void {
  if (one === other || [...(one.apart ?? [])].some((group) => leaderOf(group) === other)) return;
  const order =
    one.listedAt.getTime() - other.listedAt.getTime() || Number(one.originalId) - Number(other.originalId);
  const [earlier, later] = order < 0 ? [one, other] : [other, one];
  if (later.isWritten) return;
  later.joined = earlier;
  for (const group of later.apart ?? []) (earlier.apart ??= new Set()).add(group);
}

function leaderOf(group: Group): Group {
  let leader = group;
  while (leader.joined) leader = leader.joined;
  return leader;
}
