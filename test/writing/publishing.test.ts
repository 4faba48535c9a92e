import { expect, test } from 'vitest';
import { publishDueArticles } from '../../src/newsroom/editorial/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { DAY, HOUR, prose, startNewsroom, step } from '../support/newsroom.js';
import { read } from './support.js';

const EVERYWHERE = `{ articles { totalCount } search(query: "glacier") { totalCount } stories { totalCount }
  articleBySlug(slug: "a-story") { id } }`;
const NOWHERE = {
  articles: { totalCount: 0 },
  search: { totalCount: 0 },
  stories: { totalCount: 0 },
  articleBySlug: null,
};
const GLACIER = { html: `<p>The glacier moved. ${prose('ice')}</p>` };

test('a scheduled article is hidden until its time, and then published once', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const id = await app.draft(author, GLACIER);
  await author.ask(step('submitArticle', id));
  const schedule = (at: string) =>
    `mutation { publishArticle(id: ${id}, at: "${at}") { status scheduledFor } }`;
  expect((await app.moderator.refused(schedule('2020-01-01'))).code).toBe('BAD_USER_INPUT');
  const at = new Date(Date.now() + HOUR).toISOString();
  expect((await app.moderator.ask(schedule(at))).publishArticle).toEqual({
    status: 'SCHEDULED',
    scheduledFor: at,
  });
  await publishDueArticles(app.ctx);
  for (const other of [app.visitor, await app.signInAs('AUTHOR')]) {
    expect(await other.ask(EVERYWHERE)).toEqual(NOWHERE);
  }

  advanceClock(HOUR + 1000);
  await Promise.all([publishDueArticles(app.ctx), publishDueArticles(app.ctx)]);
  expect(await read(app.visitor, id, 'status scheduledFor')).toEqual({
    status: 'PUBLISHED',
    scheduledFor: null,
  });
  expect((await author.ask('{ notices { nodes { kind } } }')).notices.nodes).toEqual([
    { kind: 'PUBLISHED' },
    { kind: 'SCHEDULED' },
  ]);
});

test('an article that is taken off the schedule, rejected or unpublished stays hidden', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const author = await app.signInAs('AUTHOR');
  const id = await app.publish(author, GLACIER);
  expect((await moderator.ask(step('unpublishArticle', id, 'status'))).result.status).toBe('DRAFT');
  await author.ask(step('submitArticle', id));
  await moderator.ask(
    `mutation { publishArticle(id: ${id}, at: "${new Date(Date.now() + HOUR).toISOString()}") { id } }`,
  );
  await moderator.ask(`mutation { rejectArticle(id: ${id}, note: "Unsourced.") { id } }`);
  advanceClock(2 * HOUR);
  await publishDueArticles(app.ctx);
  expect(await app.visitor.ask(EVERYWHERE)).toEqual(NOWHERE);
  expect((await author.refused(step('submitArticle', id))).message).toMatch(/rejected/);
  const { reviews } = await read(author, id, 'reviews { verdict }');
  expect(reviews.map(({ verdict }) => verdict)).toEqual([
    'PUBLISHED',
    'UNPUBLISHED',
    'SCHEDULED',
    'REJECTED',
  ]);
});

test('a trashed article leaves lists, search, stories, digests and ratings until it is restored', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const author = await app.signInAs('AUTHOR');
  const id = await app.publish(author, GLACIER);
  await moderator.ask(`mutation { rateArticle(id: ${id}, stars: 5) { id } }`);
  const digestId = await app.digest({ articleIds: [id] });
  const traces = async () => ({
    ...(await moderator.ask(EVERYWHERE)),
    ...(await author.ask(`{ me { rating } digest(id: ${digestId}) { entries { annotation } } }`)),
  });
  const before = await traces();
  expect(before.me.rating).toBeGreaterThan(50);

  expect((await author.refused(step('trashArticle', id))).code).toBe('CONFLICT');
  await moderator.ask(step('trashArticle', id));
  expect(await traces()).toEqual({ ...NOWHERE, me: { rating: 50 }, digest: { entries: [] } });
  const trash = '{ trash { totalCount nodes { id formerStatus } } }';
  expect((await author.ask(trash)).trash.nodes).toEqual([{ id, formerStatus: 'PUBLISHED' }]);
  expect((await (await app.signInAs('AUTHOR')).ask(trash)).trash.totalCount).toBe(0);
  expect((await author.refused(step('restoreArticle', id))).code).toBe('FORBIDDEN');
  expect((await moderator.refused(`mutation { purgeArticle(id: ${id}) }`)).code).toBe('CONFLICT');
  await moderator.ask(step('restoreArticle', id));
  expect(await traces()).toEqual(before);

  const draft = await app.draft(author);
  await author.ask(step('trashArticle', draft));
  expect((await author.ask(step('restoreArticle', draft, 'status'))).result.status).toBe('DRAFT');
  await author.ask(step('trashArticle', draft));
  await moderator.ask(`mutation { purgeArticle(id: ${draft}) }`);
  expect((await moderator.ask(trash)).trash.totalCount).toBe(0);
  await app.drainJobs();
});

test('a reprint stands in for a trashed article, and is its copy again after restoring', async () => {
  const app = await startNewsroom();
  const id = await app.publish(await app.signInAs('AUTHOR'), { html: prose('ice') });
  const [reprint] = await givenArticles(app, [
    { title: 'A story', text: prose('ice'), publishedAt: new Date() },
  ]);
  const listed = async () => (await app.visitor.ask('{ articles { nodes { id } } }')).articles.nodes;
  await app.moderator.ask(step('trashArticle', id));
  expect(await listed()).toEqual([{ id: reprint }]);
  await app.moderator.ask(step('restoreArticle', id));
  expect(await listed()).toEqual([{ id }]);
});

test('a preview link works until it expires or is revoked, and shows no more of a paid article than its teaser', async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const id = await app.draft(author, { title: 'Ice <b>', ...GLACIER });
  const create = `mutation { link: createPreviewLink(articleId: ${id}, hours: 1) { id url } }`;
  expect((await colleague.refused(create)).code).toBe('NOT_FOUND');
  const [kept, revoked] = [(await author.ask(create)).link, (await author.ask(create)).link];
  expect(await (await fetch(kept.url)).text()).toMatch(/<h1>Ice &lt;b&gt;<\/h1>.*The glacier moved/);
  expect((await fetch(kept.url.replace(`/preview/${kept.id}`, `/preview/${revoked.id}`))).status).toBe(404);
  const revoke = `mutation { revokePreviewLink(id: ${revoked.id}) }`;
  expect((await colleague.refused(revoke)).code).toBe('NOT_FOUND');
  await author.ask(revoke);
  expect((await fetch(revoked.url)).status).toBe(404);

  await app.moderator.ask(
    `mutation { setArticlePrice(id: ${id}, price: { amount: 100, currency: "EUR" }, teaser: "Soon") { id } }`,
  );
  expect(
    (await app.visitor.ask(`{ articlePreview(link: "${kept.url}") { html } }`)).articlePreview.html,
  ).toBe('<p>Soon</p>');
  advanceClock(HOUR + 1000);
  expect((await fetch(kept.url)).status).toBe(404);
});

test('the reviewer sees what of the digest is covered, whether the article is on it, and how fresh that is', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const ferry =
    'The ferry Aurora ran aground near Bergen in a storm. Rescuers took 200 passengers off the ferry, and the captain blamed a broken rudder.';
  const bank =
    'The central bank raised interest rates to fight inflation. Economists expect mortgages and loans to cost households more.';
  const [, bankId] = await givenArticles(app, [
    { title: 'Ferry aground near Bergen', text: ferry, publishedAt: new Date(Date.now() - 7 * DAY) },
    { title: 'Bank raises rates', text: bank },
  ]);
  const assignmentId = await app.assign(await app.digest({ filter: {} }), author.id);
  const assess = async (html: string, input: object = { assignmentId }) =>
    (
      await read(
        app.moderator,
        await app.draft(author, { title: 'Report', html, ...input }),
        'assessment { completeness relevance topicality missed { id } }',
      )
    ).assessment;

  const retold =
    'A broken rudder left the Aurora aground off Bergen, its captain says. All of the passengers were taken from the ferry during the storm.';
  const partial = await assess(retold);
  expect(partial).toMatchObject({ completeness: 0.5, missed: [{ id: bankId }] });
  expect(partial.relevance).toBeGreaterThan(0.6);
  expect(partial.topicality).toBeCloseTo(0.5);
  const whole = await assess(
    `${retold} With inflation high, interest rates at the central bank are up, and so are mortgages.`,
  );
  expect(whole.completeness).toBe(1);
  expect(whole.topicality).toBeCloseTo(1);
  expect(
    await assess(
      'Knead the dough with butter and sugar, and then bake the loaf in the oven until it is golden.',
    ),
  ).toMatchObject({ completeness: 0, relevance: 0, topicality: 0 });
  const unassigned = await assess(retold, {});
  expect(unassigned).toMatchObject({ completeness: null, relevance: null });
  expect(unassigned.topicality).toBeCloseTo(0.5);
});
