// Readers' demand moves a digest up the line. Statistics measures the demand and hands it in here.
import { inOrderOf, type Context, type Queryable } from '../../platform/index.js';

/** The demand, in views, that gives the priority 50. */
const HALFWAY_DEMAND = 50;

/** A topic is a category, or else the articles about it. */
export interface TopicDemand {
  id: string;
  demand: number;
  categoryId: string | null;
  articleIds: string[];
}

/**
 * SQL for the priority of `digests d`, from 0 to 100. A topic's demand counts in full if it is the digest's subject,
 * and otherwise by the share of the digest's articles that are about it.
 */
export const PRIORITY = `(
  select coalesce(100 * max(demand) / (max(demand) + ${HALFWAY_DEMAND}), 0)::float8 from (
    select demand from digest_demand where digest_id = d.id
    union all select demand from topic_demand where category_id = d.category_id
    union all select t.demand * avg(coalesce(t.category_id = any(a.category_lineage_ids) or a.id = any(t.article_ids), false)::int)
      from digest_entries e join articles a on a.id = e.article_id, topic_demand t
      where e.digest_id = d.id group by t.id
  ) demands
)`;

/** Replaces all that was set before. */
export async function setDemandOfTopics(tx: Queryable, topics: TopicDemand[]): Promise<void> {
  await tx.query('delete from topic_demand');
  await tx.query(
    `insert into topic_demand (id, demand, category_id, article_ids)
     select * from json_to_recordset($1) as t (id bigint, demand integer, "categoryId" bigint, "articleIds" bigint[])`,
    [JSON.stringify(topics)],
  );
}

export async function withdrawDemandOfTopic(tx: Queryable, id: string): Promise<void> {
  await tx.query('delete from topic_demand where id = $1', [id]);
}

/** For a digest that was made to meet a demand. It keeps it, whatever readers turn to later. */
export async function setDemandOfDigest(tx: Queryable, digestId: string, demand: number): Promise<void> {
  await tx.query('insert into digest_demand (digest_id, demand) values ($1, $2)', [digestId, demand]);
}

/** For digests that the caller has been allowed to read. */
export async function prioritiesOfDigests(ctx: Context, ids: readonly string[]): Promise<number[]> {
  const rows = await ctx.db.query<{ id: string; priority: number }>(
    `select d.id, ${PRIORITY} as priority from digests d where d.id = any($1)`,
    [ids],
  );
  return inOrderOf(ids, rows).map((row) => row?.priority ?? 0);
}
