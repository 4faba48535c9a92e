import { z } from 'zod';
import { requireUserId } from '../../accounts/index.js';
import { findArticles } from '../../articles/index.js';
import {
  checkInput,
  createOnce,
  isId,
  notFound,
  Refusal,
  shortText,
  takeLock,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { learnTopic, startingWords, topicChanged } from './learn-topic.js';
import { TopicEntity, type Topic } from '../../pipeline/index.js';

const MAX_TOPICS = 50;
const MAX_JUDGMENTS = 1000;

const newTopicSchema = z.object({
  words: shortText(500).refine(
    (words) => startingWords(words).size > 0,
    'must have a word that says what the topic is about',
  ),
});

export interface Judgment {
  topicId: string;
  articleIds: string[];
  /** Null takes the judgment back. */
  relevant: boolean | null;
}

export async function createTopic(ctx: Context, input: unknown): Promise<Topic> {
  const ownerId = requireUserId(ctx.actor);
  const { words } = checkInput(newTopicSchema, input);
  const id = await createOnce(
    ctx,
    { table: 'topics', request: words, state: 'made.revision' },
    async (tx) => {
      await takeLock(tx, `topics of ${ownerId}`);
      if ((await tx.manager.countBy(TopicEntity, { ownerId })) >= MAX_TOPICS) {
        throw new Refusal('BAD_USER_INPUT', `You may have up to ${MAX_TOPICS} topics. Delete one first.`);
      }
      const model = { profile: [], keywordSets: [], cutoff: null };
      const fields = { ownerId, words, model, revision: 1, learntRevision: 0, createdAt: ctx.now() };
      const topic = await tx.manager.save(TopicEntity, fields);
      await queueLearning(ctx, tx, topic.id);
      return topic;
    },
  );
  return learnNow(ctx, id);
}

export async function judgeArticles(
  ctx: Context,
  { topicId, articleIds, relevant }: Judgment,
): Promise<Topic> {
  await requireTopic(ctx, topicId);
  if (articleIds.length > MAX_JUDGMENTS) throw tooManyJudgments();
  const readable = await findArticles(ctx, articleIds, []);
  // A judgment can be taken back even if its article can no longer be read.
  const missing = articleIds.find((id, index) => !isId(id) || (relevant !== null && !readable[index]));
  if (missing !== undefined) throw notFound('article', missing);
  await ctx.transaction(async (tx) => {
    const { affected } = await tx.manager.increment(TopicEntity, { id: topicId }, 'revision', 1);
    if (affected === 0) throw notFound('topic', topicId);
    await tx.query('delete from topic_judgments where topic_id = $1 and article_id = any($2)', [
      topicId,
      articleIds,
    ]);
    if (relevant !== null) await addJudgments(tx, { topicId, articleIds, relevant });
    await queueLearning(ctx, tx, topicId);
  });
  return learnNow(ctx, topicId);
}

export async function deleteTopic(ctx: Context, id: string): Promise<void> {
  await requireTopic(ctx, id);
  await ctx.db.manager.delete(TopicEntity, { id });
}

export function listTopics(ctx: Context): Promise<Topic[]> {
  return ctx.db.manager.find(TopicEntity, {
    where: { ownerId: requireUserId(ctx.actor) },
    order: { id: 'ASC' },
  });
}

/** Somebody else's topic does not exist, even for an administrator. */
export async function findTopic(ctx: Context, id: string): Promise<Topic | null> {
  const ownerId = requireUserId(ctx.actor);
  return isId(id) ? ctx.db.manager.findOneBy(TopicEntity, { id, ownerId }) : null;
}

export async function requireTopic(ctx: Context, id: string): Promise<Topic> {
  const topic = await findTopic(ctx, id);
  if (!topic) throw notFound('topic', id);
  return topic;
}

async function addJudgments(tx: Transaction, { topicId, articleIds, relevant }: Judgment): Promise<void> {
  await tx.query(
    `insert into topic_judgments (topic_id, article_id, is_relevant)
     select $1::bigint, id, $3::boolean from articles where id = any($2) for key share`,
    [topicId, articleIds, relevant],
  );
  const excess = await tx.query(`select 1 from topic_judgments where topic_id = $1 offset ${MAX_JUDGMENTS}`, [
    topicId,
  ]);
  if (excess.length > 0) throw tooManyJudgments();
}

function tooManyJudgments(): Refusal {
  return new Refusal(
    'BAD_USER_INPUT',
    `A topic holds up to ${MAX_JUDGMENTS} judgments. Take some back first.`,
  );
}

/** The job finds nothing to do, unless the process stops before `learnNow` ends. */
function queueLearning(ctx: Context, tx: Transaction, topicId: string): Promise<void> {
  return tx.emit(topicChanged, { topicId }, { key: topicId, runAt: new Date(ctx.now().getTime() + 10_000) });
}

async function learnNow(ctx: Context, topicId: string): Promise<Topic> {
  await learnTopic(ctx, { topicId });
  return requireTopic(ctx, topicId);
}
