import { expect, test } from 'vitest';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { runDuePeriodicalPlans } from '../../src/newsroom/periodicals/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { DAY, HOUR, prose, startNewsroom, step } from '../support/newsroom.js';
import { CREATE, createIssue, download } from './support.js';

const setPrice = (id: string) =>
  `mutation { setPeriodicalPrice(id: ${id}, price: { amount: 900, currency: "EUR" }) { id } }`;
const send = (id: string) => `mutation { sendDigest(digestId: ${id}, audience: { allSubscribers: true }) }`;
const SUBSCRIBE = 'mutation { subscribe(input: { interest: {} }) { id } }';

test('readers get a public report in place of a private one, once, by mail and in an issue', async () => {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const { moderator, visitor } = app;
  const [wire, paper, secret, open, update] = await givenArticles(app, [
    {
      title: 'Wire on the ferry',
      text: prose('ferry'),
      isPublic: false,
      publishedAt: new Date(Date.now() - HOUR),
    },
    { title: 'Paper on the ferry', text: prose('ferry') },
    { title: 'Secret', text: prose('secret'), isPublic: false },
    { title: 'Open', text: prose('open') },
    { title: 'Private update', text: prose('update'), isPublic: false },
  ]);
  await moderator.ask(`mutation { joinDuplicates(articleId: ${wire}, otherId: ${paper}) { id } }`);
  await app.ctx.db.query(
    'update articles set story_id = (select story_id from articles where id = $1) where id = $2',
    [open, update],
  );
  const digestId = await app.digest({ articleIds: [wire, secret, update, open] });
  await moderator.ask(`mutation {
    annotateDigestEntry(digestId: ${digestId}, articleId: ${wire}, annotation: "Embargoed") { id } }`);
  expect(
    await moderator.ask(`{ digest(id: ${digestId}) { readerArticleCount readerArticles { id } } }`),
  ).toEqual({
    digest: { readerArticleCount: 2, readerArticles: [{ id: paper }, { id: open }] },
  });

  const reader = await app.signInAs('READER');
  for (const person of [reader, moderator]) await person.ask(SUBSCRIBE);
  expect(await moderator.ask(send(digestId))).toEqual({ sendDigest: 2 });
  await app.drainJobs();
  const [mail] = mailbox.sentTo(reader.email);
  expect(mail.text!.match(/^\d\. .*/gm)).toEqual(['1. Paper on the ferry', '2. Open']);
  expect(mail.text).not.toContain('Embargoed');
  expect(mailbox.sentTo(moderator.email)[0].text).toMatch(/Wire on the ferry.*Embargoed.*Secret/s);

  const { id } = await createIssue(moderator, { digestId, public: true });
  const show = `{ periodical(id: ${id}) { articleCount readerArticleCount zipUrl } }`;
  expect((await moderator.ask(show)).periodical).toMatchObject({ articleCount: 4, readerArticleCount: 2 });
  const files = await download((await visitor.ask(show)).periodical.zipUrl);
  expect(Object.keys(files).filter((path) => path.startsWith('article-'))).toEqual(
    [paper, open].map((articleId) => `article-${articleId}.html`),
  );
});

test('what holds nothing for readers is not sent, offered, priced or sold', async () => {
  const app = await startNewsroom((await startMailbox()).settings);
  const { moderator, visitor } = app;
  const reader = await app.signInAs('READER');
  await reader.ask(SUBSCRIBE);
  const nothing = { code: 'CONFLICT', message: expect.stringContaining('Readers would get nothing') };
  const digestId = await app.digest({
    articleIds: await givenArticles(app, [{ text: prose('secret'), isPublic: false }]),
  });
  expect(await moderator.refused(send(digestId))).toEqual(nothing);
  expect(await moderator.refused(CREATE, { input: { digestId, public: true } })).toEqual(nothing);
  expect(await moderator.ask('{ periodicals { totalCount } }')).toEqual({ periodicals: { totalCount: 0 } });

  const articleId = await app.publish(moderator);
  const { id } = await createIssue(moderator, { public: true });
  await moderator.ask(setPrice(id));
  expect(await visitor.ask('{ periodicals { totalCount } }')).toEqual({ periodicals: { totalCount: 1 } });
  await moderator.ask(step('unpublishArticle', articleId));
  expect(await visitor.ask('{ periodicals { totalCount } }')).toEqual({ periodicals: { totalCount: 0 } });
  expect(await reader.refused(`mutation { placeOrder(input: { periodicalId: ${id} }) { id } }`)).toEqual(
    nothing,
  );
  expect(await moderator.refused(setPrice(id))).toEqual(nothing);
});

test("a scheduled issue holds the newsroom's own articles once, from when they are published", async () => {
  const app = await startNewsroom();
  const { moderator, ctx } = app;
  for (const makes of ['PERIODICAL', 'PUBLIC_PERIODICAL', 'DIGEST']) {
    await moderator.ask(
      `mutation { createDigestPlan(input: { title: "Hourly", schedule: "0 * * * *", makes: ${makes} }) { id } }`,
    );
  }
  async function countsAnHourLater() {
    advanceClock(HOUR);
    await runDueDigestPlans(ctx);
    await runDuePeriodicalPlans(ctx);
    const { periodicals } = await moderator.ask('{ periodicals { nodes { articleCount } } }');
    return periodicals.nodes.map((issue: { articleCount: number }) => issue.articleCount);
  }
  await givenArticles(app, [{ text: prose('gathered') }]);
  await app.publish(moderator, { html: prose('own') });
  const slow = await app.draft(moderator, { html: prose('slow') });
  await ctx.db.query('update articles set created_at = $2, listed_at = $2 where id = $1', [
    slow,
    new Date(Date.now() - 9 * DAY),
  ]);
  expect(await countsAnHourLater()).toEqual([2, 2]);
  for (const name of ['submitArticle', 'publishArticle']) await moderator.ask(step(name, slow));
  expect(await countsAnHourLater()).toEqual([1, 1, 2, 2]);
  expect(await countsAnHourLater()).toEqual([1, 1, 2, 2]);
  expect((await moderator.ask('{ digests { nodes { entryCount } } }')).digests.nodes).toEqual([
    { entryCount: 1 },
  ]);
});
