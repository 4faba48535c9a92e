import { wordOfRank } from '../../harness/corpus.js';
import type { Answer } from '../caller.js';
import { newAccount, PASSWORD, type Stage } from './stage.js';

export async function manageAccounts(stage: Stage): Promise<void> {
  const { admin, visitor, round } = stage;
  const email = `leaver${round}@example.org`;
  const leaver = await newAccount(stage, 'READER', email);
  await admin.mutate('updateUser', { id: leaver.id, input: { name: 'Leaver' } });
  const changed = await leaver.mutate('changePassword', { currentPassword: PASSWORD, newPassword: PASSWORD });
  await stage.as(changed.token).mutate('logout');
  await visitor.mutate('requestPasswordReset', { email });
  const again = await visitor.mutate('login', { email, password: PASSWORD });
  await stage.as(again.token).mutate('deleteMyAccount', { password: PASSWORD });
  await visitor.mutate('register', { email: `newcomer${round}@example.org` });
  const { apiKey } = await admin.mutate<{ apiKey: Answer }>('createApiKey', { name: `Key ${round}` });
  await admin.mutate('revokeApiKey', apiKey);
}

export async function manageSources({ admin, feedUrl, round, articleIds }: Stage): Promise<void> {
  const input = { adapter: 'rss', url: feedUrl, public: true, schedule: '0 0 29 2 *' };
  await admin.query('previewSource', { input });
  const { id } = await admin.mutate('addSource', { input });
  await admin.mutate('runSource', { id });
  await admin.mutate('updateSource', { id, input: { name: `Source ${round}`, public: false } });
  await admin.mutate('pauseSource', { id });
  await admin.mutate('resumeSource', { id });
  await admin.mutate('setSourceCategories', { sourceId: id, categoryIds: ['2'] });
  await admin.mutate('deleteSource', { id, deleteArticles: true });
  await admin.mutate('deleteArticle', { id: String(Number(articleIds[0]) - 1) });

  const address = { name: `Proxy ${round}`, host: '127.0.0.1', port: Number(new URL(feedUrl).port) };
  const proxy = await admin.mutate('addProxy', { input: address });
  await admin.mutate('updateProxy', { id: proxy.id, input: { username: 'newsroom', password: PASSWORD } });
  await admin.mutate('deleteProxy', proxy);

  const lines = Array.from({ length: 50 }, (_, line) =>
    JSON.stringify({
      title: `Import ${round} ${wordOfRank(line + 1)}`,
      url: `https://example.org/${round}/${line}`,
    }),
  );
  await admin.mutate('importContent', { input: { content: lines.join('\n') } });
}

export async function manageVocabulary({ admin, round, articleIds }: Stage): Promise<void> {
  const [articleId] = articleIds;
  const word = wordOfRank(300 + round);
  const category = await admin.mutate('createCategory', { input: { name: word, rules: [word] } });
  await admin.mutate('updateCategory', { id: category.id, input: { parentId: '1' } });
  await admin.mutate('setArticleCategories', { articleId, categoryIds: [category.id] });
  await admin.mutate('resetArticleCategories', { articleId });
  await admin.mutate('deleteCategory', category);

  await admin.mutate('addStopWords', { language: 'en', words: [word] });
  await admin.mutate('removeStopWords', { language: 'en', words: [word] });
  const term = await admin.mutate('createDictionaryTerm', { input: { name: word } });
  await admin.mutate('updateDictionaryTerm', { id: term.id, input: { name: word, variants: [`${word}ia`] } });
  await admin.mutate('deleteDictionaryTerm', term);
  const content = `@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
    <https://example.org/${round}> a skos:Concept; skos:prefLabel "Concept ${round}"@en .`;
  await admin.mutate('importOntology', { input: { content } });

  await admin.mutate('createEntityType', { name: 'RIVER', parent: 'PLACE' });
  const entry = await admin.mutate('addGazetteerEntry', { input: { name: word, types: ['PLACE'] } });
  await admin.mutate('updateGazetteerEntry', { id: entry.id, input: { name: word, types: ['EVENT'] } });
  await admin.mutate('deleteGazetteerEntry', entry);
  await admin.mutate('deleteEntityType', { name: 'RIVER' });
  await admin.mutate('importGazetteer', { content: `name,types,aliases\nHarbour ${round},PLACE,` });
  await admin.mutate(
    'deleteGazetteerEntry',
    await admin.mutate('tagPhrase', { articleId, phrase: 'spoke', type: 'EVENT' }),
  );
}

export async function manageSettings({ admin, feedUrl, lookUp }: Stage): Promise<void> {
  const input = { url: feedUrl, events: ['DIGEST_MADE'] };
  const { webhook } = await admin.mutate<{ webhook: Answer }>('createWebhook', { input });
  await admin.mutate('updateWebhook', { id: webhook.id, input: { includePrivate: true } });
  await admin.mutate('rotateWebhookSecret', webhook);
  const digest = await admin.mutate('createDigest', {
    input: { title: 'Announced', filter: { categoryId: '4' }, limit: 50 },
  });
  const id = await lookUp(
    `update deliveries set status = 'FAILED' where kind = 'WEBHOOK' and status = 'PENDING' returning id`,
  );
  await admin.mutate('replayDelivery', { id });
  await admin.mutate('replayFailedDeliveries', { kind: 'WEBHOOK' });
  await admin.mutate('deleteDigest', digest);
  await admin.mutate('deleteWebhook', webhook);

  const weights = { stars: 0.4, uniqueness: 0.3, directViews: 0.2, referredViews: 0.1 };
  await admin.mutate('setRatingWeights', { input: weights });
  await admin.mutate('updateDistributionSettings', { input: { daysToComplete: 5 } });
  await admin.mutate('rebuildSearchIndex');
  const failedJob = await lookUp(
    `select id from graphile_worker.permanently_fail_jobs(array(select max(id) from graphile_worker.jobs), 'Staged')`,
  );
  await admin.mutate('retryJob', { id: failedJob });
  await admin.mutate('reanalyseArticles', { filter: { categoryId: '3' } });
}
