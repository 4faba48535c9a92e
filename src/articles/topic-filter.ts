// `pipeline/topics` keeps each topic's articles in the database, so any list can be filtered by one.
import { notFound, Parameters, type Actor, type Queryable } from '../platform/index.js';
import { laterTables } from './later-tables.js';

export interface TopicFilter {
  topicId?: string | null;
  /** Whose topic it must be, when that is not the reader. Set by `bindTopic`, never by a client. */
  topicOwnerId?: string | null;
}

/** The SQL condition on `articles a`. Somebody else's topic matches nothing, as an unknown one does. */
export function inTopic(topicId: string, ownerId: string | null, parameters: Parameters): string {
  return `a.id in (${laterTables.articlesOfTopic(`(${ownTopic(topicId, ownerId, parameters)})`)})`;
}

/** For a filter that will be run as somebody else, such as a job or a visitor: checks and records whose topic it names. */
export async function bindTopic<Filter extends TopicFilter>(
  { actor, db }: { actor: Actor; db: Queryable },
  filter: Filter,
): Promise<Filter & TopicFilter> {
  if (filter.topicId == null) return filter;
  const parameters = new Parameters();
  const rows = await db.query(ownTopic(filter.topicId, actor.userId, parameters), parameters.values);
  if (rows.length === 0) throw notFound('topic', filter.topicId);
  return { ...filter, topicOwnerId: actor.userId };
}

function ownTopic(topicId: string, ownerId: string | null, parameters: Parameters): string {
  return laterTables.ownTopic(parameters.addId(topicId), parameters.add(ownerId));
}
