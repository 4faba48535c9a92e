import { expect, onTestFinished, test } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { startApi } from '../../src/app/serve.js';
import { readConfig } from '../../src/platform/config.js';
import { advanceClock, graphqlClient, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startNewsroom, step } from '../support/newsroom.js';
import { edit } from './support.js';

const DRAFT = 'createArticle(input: { title: "Untitled", html: "To do." }) { id }';
const DIGEST = 'createDigest(input: { title: "Today", filter: {} }) { id }';
const comment = (articleId: string) => `postComment(articleId: ${articleId}, text: "Well put.") { id }`;

const make = async (client: Client, field: string) => (await client.ask(`mutation { made: ${field} }`)).made;

test('the same mutation, sent at once to two servers and then again, makes one thing', async () => {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  const second = await openApp(readConfig(app.environment));
  onTestFinished(() => second.close());
  const elsewhere = graphqlClient(await startApi(second), admin.token);
  const [articleId] = await givenArticles(app, [{ title: 'Ice' }]);

  for (const field of [
    DRAFT,
    'createArticle(input: { title: "Named", html: "", slug: "named" }) { id }',
    DIGEST,
    comment(articleId),
    'createDigestPlan(input: { title: "Daily", schedule: "0 7 * * *" }) { id }',
    'createPeriodical(input: { filter: {} }) { id }',
    'createTopic(words: "glaciers") { id }',
    'addProxy(input: { name: "Office", host: "127.0.0.1", port: 3128, password: "a secret", username: "us" }) { id }',
    `createWebhook(input: { url: "${app.origin}/hook", events: [ORDER_PAID] }) { secret webhook { id } }`,
  ]) {
    const [first, ...others] = await Promise.all(
      [admin, elsewhere, admin].map((client) => make(client, field)),
    );
    await app.drainJobs();
    expect([...others, await make(elsewhere, field)], field).toEqual([first, first, first]);
  }
  expect(
    await admin.ask(`{ articles(filter: { status: DRAFT }) { totalCount } digests { totalCount }
      article(id: ${articleId}) { commentCount } }`),
  ).toEqual({ articles: { totalCount: 2 }, digests: { totalCount: 1 }, article: { commentCount: 1 } });
});

test('a request key tells a second draft or digest from a repeat', async () => {
  const { moderator } = await startNewsroom();
  for (const field of [DRAFT, DIGEST]) {
    const keyed = (key: string) => make(moderator, field.replace('title:', `requestKey: "${key}", title:`));
    const first = await keyed('one');
    expect(await keyed('two')).not.toEqual(first);
    expect(await keyed('one')).toEqual(first);
  }
});

test('a second one is meant once the first is changed or gone, by another person, or later', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const colleague = await app.signInAs('MODERATOR');
  const [articleId] = await givenArticles(app, [{ title: 'Ice' }]);
  const mutate = (field: string) => make(moderator, field);
  const changesOf: Record<string, ((id: string) => Promise<unknown>)[]> = {
    [DRAFT]: [
      (id) => edit(moderator, id, { html: 'Words.' }),
      (id) => moderator.ask(step('submitArticle', id)),
      (id) => moderator.ask(step('trashArticle', id)),
    ],
    [DIGEST]: [
      (id) => mutate(`updateDigest(id: ${id}, input: { title: "Renamed" }) { id }`),
      (id) =>
        mutate(`annotateDigestEntry(digestId: ${id}, articleId: ${articleId}, annotation: "See") { id }`),
      (id) => mutate(`deleteDigest(id: ${id})`),
      (id) => app.assign(id, colleague.id),
      () => givenArticles(app, [{ title: 'Snow' }]),
    ],
    [comment(articleId)]: [
      (id) => mutate(`editComment(id: ${id}, text: "Badly put.") { id }`),
      (id) => mutate(`deleteComment(id: ${id})`),
    ],
  };

  for (const [field, changes] of Object.entries(changesOf)) {
    const ids = [(await make(colleague, field)).id, (await mutate(field)).id];
    for (const change of changes) {
      await change(ids.at(-1));
      ids.push((await mutate(field)).id);
    }
    expect((await mutate(field)).id, field).toBe(ids.at(-1));
    advanceClock(121_000);
    ids.push((await mutate(field)).id);
    expect(new Set(ids).size, field).toBe(ids.length);
  }
});
