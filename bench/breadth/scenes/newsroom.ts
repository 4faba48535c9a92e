import { seededRandom, wordOfRank } from '../../harness/corpus.js';
import type { Answer } from '../caller.js';
import type { Stage } from './stage.js';

function draftText(seed: number): string {
  const random = seededRandom(seed);
  return Array.from({ length: 500 }, () => wordOfRank(Math.floor(5000 ** random()))).join(' ');
}

export async function makeDigests({ admin, author, articleIds, round, lookUp }: Stage): Promise<void> {
  const [articleId, otherId] = articleIds;
  await admin.mutate('setStoriesTriaged', { articleIds, triaged: true });
  await admin.mutate('joinDuplicates', { articleId, otherId });
  await admin.mutate('separateDuplicate', { articleId });

  const { id: digestId } = await admin.mutate('createDigest', {
    input: { title: `Digest ${round}`, articleIds },
  });
  await admin.mutate('updateDigest', { id: digestId, input: { categoryId: '1' } });
  await admin.mutate('annotateDigestEntry', { digestId, articleId, annotation: 'Start here.' });
  await admin.mutate('sendDigest', { digestId, audience: { categoryIds: ['1'] } });
  await admin.mutate('updateAuthorProfile', { authorId: author.id, input: { capacity: 5 } });
  const offer = (): Promise<Answer> => admin.mutate('assignDigest', { digestId, authorId: author.id });
  await admin.mutate('withdrawAssignment', await offer());
  await author.mutate('declineAssignment', await offer());
  const assignment = await author.mutate('acceptAssignment', await offer());
  const input = { title: `Write-up ${round}`, markdown: draftText(round), assignmentId: assignment.id };
  await author.mutate('submitArticle', await author.mutate('createArticle', { input }));
  await author.mutate('completeAssignment', assignment);
  await admin.mutate('distributeDigests');

  const plan = await admin.mutate('createDigestPlan', {
    input: { title: 'Mornings', schedule: '0 6 * * *' },
  });
  await admin.mutate('updateDigestPlan', { id: plan.id, input: { paused: true } });
  await admin.mutate('deleteDigestPlan', plan);

  const issue = await admin.mutate('createPeriodical', { input: { days: 1, public: true } });
  await admin.mutate('setPeriodicalPrice', { id: issue.id, price: { amount: 300, currency: 'EUR' } });
  await admin.mutate(
    'deletePeriodical',
    await admin.mutate('createPeriodical of a digest', { input: { digestId } }),
  );

  await lookUp('delete from digest_suggestions');
  const [accepted, dismissed] = await admin.mutate<Answer[]>('refreshDigestSuggestions');
  await admin.mutate('acceptDigestSuggestion', { id: accepted?.id });
  await admin.mutate('dismissDigestSuggestion', { id: dismissed?.id });
}

export async function writeArticles({ admin, author, reader, articleIds, round }: Stage): Promise<void> {
  const credits = articleIds.slice(0, 3).map((articleId) => ({ articleId }));
  const input = { title: `Report ${round}`, markdown: draftText(100 + round), credits };
  const { id } = await author.mutate('createArticle', { input });
  await author.mutate('updateArticle', { id, input: { baseVersion: 1, markdown: draftText(200 + round) } });
  await author.mutate('restoreArticleRevision', { articleId: id, version: 1, baseVersion: 2 });
  const link = await author.mutate<Answer & { url: string }>('createPreviewLink', { articleId: id });
  await author.query('articlePreview', { link: link.url });
  await author.mutate('revokePreviewLink', link);
  await author.mutate('submitArticle', { id });
  await admin.mutate('requestArticleChanges', { id, note: 'Shorter, please.' });
  await author.mutate('submitArticle', { id });
  await admin.mutate('publishArticle', { id });
  await admin.mutate('unpublishArticle', { id });
  await author.mutate('submitArticle', { id });
  await admin.mutate('publishArticle', { id });
  await author.mutate('markNoticesRead');

  await admin.mutate('setArticlePrice', { id, price: { amount: 200, currency: 'EUR' } });
  const order = { input: { articleId: id, method: 'INVOICE' } };
  await reader.mutate('cancelOrder', await reader.mutate('placeOrder', order));
  await admin.mutate('markOrderPaid', await reader.mutate('placeOrder', order));

  const spiked = await author.mutate('createArticle', { input: { ...input, title: `Spiked ${round}` } });
  await author.mutate('submitArticle', spiked);
  await admin.mutate('rejectArticle', { id: spiked.id, note: 'Told already.' });
  await admin.mutate('trashArticle', spiked);
  await admin.mutate('restoreArticle', spiked);
  await admin.mutate('trashArticle', spiked);
  await admin.mutate('purgeArticle', spiked);
}
