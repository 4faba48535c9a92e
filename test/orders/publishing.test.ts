import { expect, test } from 'vitest';
import { publishDueArticles } from '../../src/newsroom/editorial/index.js';
import { runDuePeriodicalPlans } from '../../src/newsroom/periodicals/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { HOUR, prose, startNewsroom, step } from '../support/newsroom.js';

const PUBLISH = `mutation ($id: ID!, $at: DateTime, $version: Int, $price: MoneyInput, $teaser: String) {
  publishArticle(id: $id, at: $at, version: $version, price: $price, teaser: $teaser) { status price { amount } }
}`;
const price = { amount: 250, currency: 'EUR' };

test.for(['now', 'later'])('an article published %s with a price is never out for free', async (when) => {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const reader = await app.signInAs('READER');
  await reader.ask('mutation { subscribe(input: { interest: {}, frequency: AT_ONCE }) { id } }');
  const id = await app.draft(app.moderator, { html: `<p>Under the third stone. ${prose('storm')}</p>` });
  await app.moderator.ask(step('submitArticle', id));
  const at = when === 'later' ? new Date(Date.now() + HOUR) : null;
  await app.moderator.ask(PUBLISH, { id, at, price, teaser: 'A keeper talks' });
  advanceClock(2 * HOUR);
  await publishDueArticles(app.ctx);
  await app.drainJobs();

  for (const output of [
    mailbox.sentTo(reader.email)[0].text,
    await (await fetch(`${app.origin}/feed.atom`)).text(),
    JSON.stringify(await app.visitor.ask('{ search(query: "keeper") { nodes { html } } }')),
  ]) {
    expect(output).toContain('A keeper talks');
    expect(output).not.toContain('third stone');
  }
});

test('publishing and pricing fail together, and a price that is left out stays', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const id = await app.draft(moderator);
  await moderator.ask(step('submitArticle', id));
  for (const input of [
    { price: { amount: 5, currency: 'GOLD' } },
    { teaser: 'No price' },
    { price, version: 7 },
  ]) {
    await moderator.refused(PUBLISH, { id, ...input });
    const { article } = await moderator.ask(`{ article(id: ${id}) { status price { amount } } }`);
    expect(article).toEqual({ status: 'SUBMITTED', price: null });
  }
  const at = new Date(Date.now() + HOUR);
  await moderator.ask(PUBLISH, { id, at, price });
  expect((await moderator.ask(PUBLISH, { id, at })).publishArticle.price).toEqual({ amount: 250 });
  expect((await moderator.ask(PUBLISH, { id, price: null })).publishArticle.price).toBeNull();
});

test("words cut from a priced draft are not published as the article's teaser", async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const id = await app.draft(moderator, { html: `<p>The mayor lied. ${prose('storm')}</p>` });
  await moderator.ask(`mutation {
    setArticlePrice(id: ${id}, price: { amount: 250, currency: "EUR" }) { id }
    updateArticle(id: ${id}, input: { baseVersion: 1, html: "<p>The mayor erred. ${prose('storm')}</p>" }) { id }
    submitArticle(id: ${id}) { id }
    publishArticle(id: ${id}) { id }
  }`);
  expect((await app.visitor.ask(`{ article(id: ${id}) { text } }`)).article.text).toMatch(
    /^The mayor erred.*…$/,
  );
});

test("a plan's issue comes out with the plan's price", async () => {
  const app = await startNewsroom();
  await givenArticles(app, [{ text: prose('storm') }]);
  const { createDigestPlan } = await app.moderator.ask(
    'mutation ($input: CreateDigestPlanInput!) { createDigestPlan(input: $input) { id } }',
    { input: { title: 'Hourly', schedule: '0 * * * *', makes: 'PUBLIC_PERIODICAL', price } },
  );
  await app.moderator.ask(
    `mutation { updateDigestPlan(id: ${createDigestPlan.id}, input: { title: "Tides" }) { id } }`,
  );
  advanceClock(HOUR);
  await runDuePeriodicalPlans(app.ctx);
  const { periodicals } = await app.visitor.ask(
    '{ periodicals { nodes { isLocked price { amount currency } } } }',
  );
  expect(periodicals.nodes).toEqual([{ isLocked: true, price }]);
});

test('a plan that makes digests takes no price', async () => {
  const { moderator } = await startNewsroom();
  const plan = 'title: "Daily", schedule: "0 7 * * *", price: { amount: 900, currency: "EUR" }';
  expect(await moderator.refused(`mutation { createDigestPlan(input: { ${plan} }) { id } }`)).toEqual({
    code: 'BAD_USER_INPUT',
    message: expect.stringContaining('digests are not sold'),
  });
});
