import { visibleTo, type Reader } from '../../articles/index.js';
import { Parameters } from '../../platform/index.js';

/** For each article, the ids of its earliest copies that the reader may see. */
export async function findDuplicateIds(
  reader: Reader,
  requests: readonly { articleId: string; limit: number }[],
): Promise<string[][]> {
  const parameters = new Parameters();
  const articleIds = parameters.add(requests.map((request) => request.articleId));
  const limits = parameters.add(requests.map((request) => request.limit));
  const rows = await reader.db.query<{ ids: string[] }>(
    `select array(
       select a.id::text from articles a where a.duplicate_of_id = r.id and ${visibleTo(reader.actor, parameters)}
       order by a.listed_at, a.id limit r.size
     ) as ids
     from unnest(${articleIds}::bigint[], ${limits}::int[]) with ordinality as r (id, size, place) order by place`,
    parameters.values,
  );
  return rows.map((row) => row.ids);
}
