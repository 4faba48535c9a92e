import type { Queryable } from '../../platform/index.js';
import { linksIn } from '../../text/html/references.js';
import { urlKeyOf } from '../../intake/index.js';

/**
 * Shields from retention what a written article draws on: the articles that it links to, and
 * those of the digest that it was written for, even once that digest is deleted.
 */
export async function recordUses(tx: Queryable, id: string, html: string): Promise<void> {
  await tx.query(
    `insert into article_uses select $1, a.id from articles a
     where a.id in (
       select article_id from sightings where url_key = any($2::bigint[])
       union select e.article_id from assignment_articles w
         join assignments s on s.id = w.assignment_id join digest_entries e on e.digest_id = s.digest_id
       where w.article_id = $1
     ) for key share of a on conflict do nothing`,
    [id, linksIn(html).map(urlKeyOf)],
  );
}
