import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { expungeOldArticles } from '../../src/intake/index.js';
import { createIssue, download } from '../periodicals/support.js';
import { advanceClock, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { png } from '../support/images.js';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { DAY, prose, startNewsroom, step } from '../support/newsroom.js';

const TEASER = 'A keeper talks at last';
const PAID = /third stone/;
const TEXT = `The key lies under the third stone, says the lighthouse keeper. ${prose('storm')}`;

const setPrice = (id: string) =>
  `mutation { setArticlePrice(id: ${id}, price: { amount: 250, currency: "EUR" }, teaser: "${TEASER}") { id } }`;
const order = async (reader: Client, input: string) =>
  (await reader.ask(`mutation { placeOrder(input: { ${input} }) { id article { id } } }`)).placeOrder;

test('mail, webhooks, feeds, pages, issues and the fields of writing give only the teaser', async () => {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const { moderator } = app;
  const [admin, reader] = [await app.signInAs('ADMIN'), await app.signInAs('READER')];
  const calls: string[] = [];
  const url = await serve(async (request, response) => {
    calls.push(await text(request));
    response.end();
  });
  await admin.ask(
    `mutation { createWebhook(input: { url: "${url}", events: [ARTICLE_PUBLISHED] }) { secret } }`,
  );
  await reader.ask('mutation { subscribe(input: { interest: {}, frequency: AT_ONCE }) { id } }');
  const id = await app.draft(moderator, { html: null, markdown: TEXT });
  await moderator.ask(setPrice(id));
  for (const name of ['submitArticle', 'publishArticle']) await moderator.ask(step(name, id));
  const digestId = await app.digest({ articleIds: [id] });
  await moderator.ask(`mutation {
    annotateDigestEntry(digestId: ${digestId}, articleId: ${id}, annotation: "Under the third stone!") { id }
    sendDigest(digestId: ${digestId}, audience: { allSubscribers: true })
  }`);
  const issue = await createIssue(moderator, { public: true, digestId });
  await app.drainJobs();

  const { periodical } = await reader.ask(`{ periodical(id: ${issue.id}) { zipUrl } }`);
  const paths = ['feed.atom', 'feed.rss', 'feed.json', 'feed.json?query=keeper', `articles/${id}`];
  const fields = `text html markdown summary summaryWithin(words: 99) overlaps { source { id } }
    story { title summary(words: 99) }`;
  const mails = mailbox.sentTo(reader.email);
  expect([mails.length, calls.length]).toEqual([2, 1]);
  for (const output of [
    ...calls,
    ...mails.flatMap((mail) => [mail.text, mail.html]),
    ...(await Promise.all(paths.map(async (path) => (await fetch(`${app.origin}/${path}`)).text()))),
    Object.values(await download(periodical.zipUrl)).join(),
    JSON.stringify(await reader.ask(`{ myData articleBySlug(slug: "a-story") { ${fields} } }`)),
  ]) {
    expect(output).toContain(TEASER);
    expect(output).not.toMatch(PAID);
  }
  for (const field of [`revisions(articleId: ${id}) { totalCount }`, `digest(id: ${digestId}) { title }`]) {
    expect((await reader.refused(`{ ${field} }`)).code).toBe('FORBIDDEN');
  }
  const headers = { authorization: `Bearer ${reader.token}` };
  expect((await fetch(`${app.origin}/export`, { headers })).status).toBe(403);
});

test("neither a reprint nor a story's borrowed title gives a paid article away", async () => {
  const app = await startNewsroom();
  const reader = await app.signInAs('READER');
  const [original] = await givenArticles(app, [{ title: '', text: TEXT }]);
  const [copy] = await givenArticles(app, [{ title: '', text: TEXT }]);
  await app.moderator.ask(setPrice(original));
  const query = `{ article(id: ${original}) { story { title } duplicates { isLocked text html summary } } }`;
  for (const client of [app.visitor, reader]) {
    expect((await client.ask(query)).article).toEqual({
      story: { title: TEASER },
      duplicates: [{ isLocked: true, text: TEASER, html: `<p>${TEASER}</p>`, summary: TEASER }],
    });
  }

  const placed = await order(reader, `articleId: ${copy}`);
  expect(placed.article.id).toBe(original);
  await app.moderator.ask(step('markOrderPaid', placed.id));
  expect((await reader.ask(query)).article.duplicates).toMatchObject([{ isLocked: false, text: TEXT }]);
});

test("a paid article's images open for its buyers only", async () => {
  const app = await startNewsroom();
  const reader = await app.signInAs('READER');
  const as = ({ token }: Client) => ({ authorization: `Bearer ${token}` });
  const upload = await fetch(`${app.origin}/media`, {
    method: 'POST',
    body: png(),
    headers: as(app.moderator),
  });
  const { url, hash } = await upload.json();
  const id = await app.publish(app.moderator, { html: `<p>${TEXT}</p><img src="${url}">` });
  await app.moderator.ask(setPrice(id));
  const access = async () => [
    (await reader.ask(`{ article(id: ${id}) { media { url } } }`)).article.media.length,
    (await fetch(`${app.origin}/media/${hash}`, { headers: as(reader) })).status,
    (await fetch(`${app.origin}/media/${hash}`)).status,
  ];
  expect(await access()).toEqual([0, 404, 404]);
  await app.moderator.ask(step('markOrderPaid', (await order(reader, `articleId: ${id}`)).id));
  expect(await access()).toEqual([1, 200, 404]);
});

test('what is bought or ordered outlasts retention and cannot be deleted', async () => {
  const app = await startNewsroom({ GLEANER_SESSION_HOURS: '1000' });
  const { moderator } = app;
  const [admin, reader] = [await app.signInAs('ADMIN'), await app.signInAs('READER')];
  const { addSource } = await admin.ask(
    `mutation { addSource(input: { adapter: "rss", url: "${app.origin}/feed.atom", retention: { maxAgeDays: 1 } }) { id } }`,
  );
  const carried = { sourceId: addSource.id, sourceIds: [addSource.id] };
  const ids = await givenArticles(
    app,
    ['bought', 'ordered', 'unsold'].map((title) => ({ title, text: prose(title), ...carried })),
  );
  for (const id of ids) await moderator.ask(setPrice(id));
  await moderator.ask(step('markOrderPaid', (await order(reader, `articleId: ${ids[0]}`)).id));
  const waiting = await order(reader, `articleId: ${ids[1]}`);
  async function titlesLeft() {
    await expungeOldArticles(app.ctx);
    return (await reader.ask('{ articles { nodes { title } } }')).articles.nodes.map(({ title }) => title);
  }

  advanceClock(2 * DAY);
  expect(await titlesLeft()).toEqual(['ordered', 'bought']);
  for (const id of ids.slice(0, 2)) {
    expect((await moderator.refused(`mutation { deleteArticle(id: ${id}) }`)).code).toBe('CONFLICT');
  }
  await reader.ask(step('cancelOrder', waiting.id));
  expect(await titlesLeft()).toEqual(['bought']);

  const issue = await createIssue(moderator, { public: true, days: 30 });
  await moderator.ask(
    `mutation { setPeriodicalPrice(id: ${issue.id}, price: { amount: 900, currency: "INR" }) { id } }`,
  );
  await order(reader, `periodicalId: ${issue.id}`);
  expect((await moderator.refused(`mutation { deletePeriodical(id: ${issue.id}) }`)).code).toBe('CONFLICT');
});
