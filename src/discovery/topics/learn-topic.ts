import { UserEntity } from '../../accounts/index.js';
import { daysAgo, defineEvent, requireRow, runInThread, type Context } from '../../platform/index.js';
import { heaviestStems, weigh } from '../../text/clustering/vectors.js';
import { tokenize } from '../../text/language/index.js';
import {
  judgeWith,
  learnModel,
  profileOf,
  TOO_FEW_MATCHES,
  type Lesson,
} from '../../text/lattice/topic-model.js';
import {
  countDocuments,
  termVectorsOf,
  storeMatches,
  weighArticles,
  TopicEntity,
  type Topic,
} from '../../pipeline/index.js';
import { rankArticles } from '../search/index.js';

export interface TopicEvent {
  topicId: string;
}

/** A topic was started, or its judgments changed. */
export const topicChanged = defineEvent<TopicEvent>('topic changed');
export const topicLearnt = defineEvent<TopicEvent>('topic learnt');

const SEARCHED_STEMS = 30;
const BEST_CANDIDATES = 300;
const RECENT_CANDIDATES = 200;
const RECENT_DAYS = 7;

/** Builds the model again from all judgments, and replaces the topic's matches. */
export async function learnTopic(caller: Context, { topicId }: TopicEvent): Promise<void> {
  const topic = await caller.db.manager.findOneBy(TopicEntity, { id: topicId });
  if (!topic || topic.learntRevision === topic.revision) return;
  const ctx = await asOwner(caller, topic);
  const judgments = await ctx.db.query<{ id: string; isRelevant: boolean }>(
    'select article_id as id, is_relevant as "isRelevant" from topic_judgments where topic_id = $1 order by 1',
    [topicId],
  );
  const verdicts = new Map(judgments.map(({ id, isRelevant }) => [id, isRelevant]));
  const lesson = await readLesson(ctx, topic.words, verdicts);
  const candidates = await weighArticles(ctx, await findCandidates(ctx, topicId, lesson, verdicts));
  const model = await runInThread(learnModel, { ...lesson, candidates: [...candidates.values()] });

  const judge = judgeWith(model);
  const matches = [...candidates]
    .map(([articleId, vector]) => ({ topicId, articleId, ...judge(vector) }))
    .sort((a, b) => b.score - a.score)
    .filter(({ isFirm, score }, place) => isFirm || (score > 0 && place < TOO_FEW_MATCHES));
  await ctx.transaction(async (tx) => {
    const { revision } = topic;
    const { affected } = await tx.manager.update(
      TopicEntity,
      { id: topicId, revision },
      { model, learntRevision: revision },
    );
    // A later judgment brings its own learning.
    if (affected === 0) return;
    await tx.query('delete from topic_matches where topic_id = $1', [topicId]);
    await storeMatches(tx, matches);
    await tx.emit(topicLearnt, { topicId }, { key: topicId });
  });
}

/** Each stem of a topic's starting words, with the word as it was typed. */
export function startingWords(words: string): Map<string, string> {
  return new Map(
    tokenize(words).flatMap(({ stem, text, isStop }) => (isStop ? [] : [[stem, text] as const])),
  );
}

export async function asOwner<Caller extends Context>(ctx: Caller, topic: Topic): Promise<Caller> {
  const { id, role } = await requireRow(ctx.db, UserEntity, topic.ownerId);
  return { ...ctx, actor: { role, userId: id } };
}

async function readLesson(ctx: Context, typed: string, verdicts: Map<string, boolean>): Promise<Lesson> {
  const judged = await termVectorsOf(ctx, [...verdicts.keys()]);
  const starting = startingWords(typed);
  const examples = [...verdicts].flatMap(([id, isRelevant]) => {
    const counts = judged.vectors.get(id);
    return counts ? [{ vector: weigh(counts, judged), isRelevant }] : [];
  });
  const stems = [...starting.keys()];
  return {
    start: weigh(new Map(stems.map((stem) => [stem, 1])), await countDocuments(ctx, stems)),
    examples,
    words: new Map([...judged.words, ...starting]),
  };
}

/** The best of all time and of the last days, and the latest matches, which the index may not have yet. */
async function findCandidates(
  ctx: Context,
  topicId: string,
  lesson: Lesson,
  verdicts: Map<string, boolean>,
): Promise<string[]> {
  const stems = heaviestStems(profileOf(lesson)).slice(0, SEARCHED_STEMS);
  // In lower case no word is an operator.
  const query = stems.map((stem) => lesson.words.get(stem)?.toLowerCase()).join(' ');
  const from = daysAgo(ctx, RECENT_DAYS);
  const searches = [
    { query, limit: BEST_CANDIDATES },
    { query, limit: RECENT_CANDIDATES, filter: { from } },
  ];
  const latest = await ctx.db.query<{ id: string }>(
    `select article_id as id from topic_matches where topic_id = $1 order by 1 desc limit ${RECENT_CANDIDATES}`,
    [topicId],
  );
  const ids = new Set(latest.map(({ id }) => id));
  for (const { limit, ...search } of searches) {
    const hits = await rankArticles(ctx, { ...search, limit: limit + verdicts.size });
    for (const { id } of hits.filter((hit) => !verdicts.has(hit.id)).slice(0, limit)) ids.add(id);
  }
  return [...ids].filter((id) => !verdicts.has(id));
}
