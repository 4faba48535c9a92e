import { visibleTo } from '../../articles/index.js';
import type { Actor, Parameters } from '../../platform/index.js';

const MAX_OTHER_SOURCES = 20;

/** Another report of an entry's story, or a copy of one. */
export interface OtherSource {
  articleId: string;
  title: string;
  url: string | null;
  sourceName: string | null;
}

/** SQL for the `OtherSource` list of `articles a`: the earliest of its story that had arrived by a time. */
export function otherSourcesSql(actor: Actor, arrivedBy: string, parameters: Parameters): string {
  return `(
    select array(
      select json_build_object('articleId', a.id::text, 'title', a.title, 'url', a.url,
        'sourceName', (select name from sources where id = a.source_id))
      from articles a
      where a.story_id = own.story_id and a.id <> own.id and a.created_at <= ${arrivedBy}
        and ${visibleTo(actor, parameters)}
      order by a.listed_at, a.id limit ${MAX_OTHER_SOURCES}
    ) from (select a.id, a.story_id) own
  )`;
}
