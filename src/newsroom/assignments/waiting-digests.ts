import type { Queryable } from '../../platform/index.js';
import { HOLDING } from './assignment.entity.js';
import { PRIORITY } from './priority.js';
import type { WaitingDigest } from './share-out.js';

/** The SQL condition on `digests d` for one that needs an author. */
export const IS_WAITING = `not exists (select from finished_digests where digest_id = d.id)
  and not exists (select from assignments where digest_id = d.id and status in ('${HOLDING.join("', '")}'))`;

/**
 * Oldest first, locked against deletion. Each point of priority counts as an hour of age, so none waits for ever.
 * One with no subject takes the commonest main category of its articles.
 */
export function lockWaitingDigests(tx: Queryable): Promise<WaitingDigest[]> {
  return tx.query(
    `select d.id,
       array(select author_id from assignments where digest_id = d.id) as "formerAuthorIds",
       array(
         with recursive lineage as (
           select id, parent_id from categories where id = coalesce(d.category_id, (
             select a.category_ids[1] from digest_entries e join articles a on a.id = e.article_id
             where e.digest_id = d.id and a.category_ids <> '{}'
             group by 1 order by count(*) desc, min(e.position) limit 1
           ))
           union select c.id, c.parent_id from categories c join lineage on c.id = lineage.parent_id
         )
         select id from lineage
       ) as "subjectLineageIds"
     from digests d where ${IS_WAITING}
     order by d.created_at - ${PRIORITY} * interval '1 hour', d.id for key share of d`,
  );
}
