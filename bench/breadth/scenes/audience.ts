import { wordOfRank } from '../../harness/corpus.js';
import type { Stage } from './stage.js';

export async function readAndRespond({ admin, reader, articleIds, round }: Stage): Promise<void> {
  const [articleId] = articleIds;
  await reader.mutate('clearReadingHistory');
  for (const id of articleIds.slice(0, 5)) {
    await reader.mutate('recordView', { id });
    await reader.mutate('rateArticle', { id, stars: 5 });
  }
  const comment = await reader.mutate('postComment', {
    articleId,
    text: `The ${wordOfRank(round + 1)} part is clear.`,
  });
  await reader.mutate('editComment', {
    id: comment.id,
    text: `The ${wordOfRank(round + 1)} part is unclear.`,
  });
  await admin.mutate('markComment', { id: comment.id, spam: false });
  await reader.mutate('deleteComment', comment);

  const subscription = await reader.mutate('subscribe', { input: { interest: { categoryId: '1' } } });
  await reader.mutate('updateSubscription', { id: subscription.id, input: { frequency: 'WEEKLY' } });
  await reader.mutate('deleteSubscription', subscription);
  await reader.mutate('setReceivesDigests', { wanted: true });
}

export async function trainTopics({ admin, articleIds, feedUrl, round }: Stage): Promise<void> {
  const { id: topicId } = await admin.mutate('createTopic', {
    words: `${wordOfRank(200 + round)} ${wordOfRank(400)}`,
  });
  await admin.mutate('judgeArticles', { topicId, articleIds: articleIds.slice(0, 5), relevant: true });
  await admin.mutate('undoJudgments', { topicId, articleIds: articleIds.slice(0, 1) });
  const crawler = await admin.mutate('addSource', {
    input: { adapter: 'crawler', url: feedUrl, schedule: '0 0 29 2 *' },
  });
  await admin.mutate('setCrawlerTopic', { sourceId: crawler.id, topicId });
  await admin.mutate('deleteSource that is empty', crawler);
  await admin.mutate('deleteTopic', await admin.mutate('createTopic', { words: wordOfRank(500 + round) }));
}
