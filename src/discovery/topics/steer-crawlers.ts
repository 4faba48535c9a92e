import { isDeepStrictEqual } from 'node:util';
import { can, requirePermission } from '../../accounts/index.js';
import { SourceEntity, updateSource, type GatheringContext, type Source } from '../../intake/index.js';
import { findRows, Refusal, requireRow } from '../../platform/index.js';
import { asOwner, startingWords, type TopicEvent } from './learn-topic.js';
import { TopicEntity, type Topic } from '../../pipeline/index.js';
import { requireTopic } from './topics.js';

/** From now on the topic sets the crawler's keywords. With no topic, they stay as they are. */
export async function setCrawlerTopic(
  ctx: GatheringContext,
  { sourceId, topicId }: { sourceId: string; topicId?: string | null },
): Promise<Source> {
  requirePermission(ctx.actor, 'manage sources');
  const source = await requireRow(ctx.db, SourceEntity, sourceId);
  if (topicId == null) {
    await ctx.db.query('delete from topic_crawlers where source_id = $1', [sourceId]);
    return source;
  }
  const topic = await requireTopic(ctx, topicId);
  if (source.adapter !== 'crawler') {
    throw new Refusal('BAD_USER_INPUT', 'Only a crawler takes keywords from a topic.');
  }
  const steered = await setKeywords(ctx, source, topic);
  await ctx.db.query(
    `insert into topic_crawlers (source_id, topic_id) values ($1, $2)
     on conflict (source_id) do update set topic_id = excluded.topic_id`,
    [sourceId, topicId],
  );
  return steered;
}

export async function steerCrawlers(job: GatheringContext, { topicId }: TopicEvent): Promise<void> {
  const links = await job.db.query<{ id: string }>(
    'select source_id as id from topic_crawlers where topic_id = $1',
    [topicId],
  );
  const topic = links.length > 0 ? await job.db.manager.findOneBy(TopicEntity, { id: topicId }) : null;
  if (!topic) return;
  const ctx = await asOwner(job, topic);
  if (!can(ctx.actor, 'manage sources')) return;
  for (const source of await findRows(
    ctx.db,
    SourceEntity,
    links.map(({ id }) => id),
  )) {
    if (!source) continue;
    await setKeywords(ctx, source, topic).catch((err: unknown) => {
      if (!(err instanceof Refusal)) throw err;
      ctx.log.warn({ err, sourceId: source.id }, "A crawler could not take its topic's keywords.");
    });
  }
}

/** A crawler keeps a story that has any keyword, so each set lends its most telling word. */
async function setKeywords(ctx: GatheringContext, source: Source, topic: Topic): Promise<Source> {
  const leading = topic.model.keywordSets.flatMap(({ words }) => words.slice(0, 1));
  const keywords = [...new Set([...startingWords(topic.words).values(), ...leading])].sort();
  const config = { ...source.config, keywords };
  return isDeepStrictEqual(config, source.config) ? source : updateSource(ctx, source.id, { config });
}
