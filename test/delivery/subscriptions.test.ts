import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { runDueSubscriptions } from '../../src/audience/delivery/index.js';
import { nextMailAfter } from '../../src/audience/delivery/mail/timing.js';
import { retryDeliveries } from '../../src/platform/index.js';
import { advanceClock, type Client } from '../support/app.js';
import { givenArticles, sendThroughPipeline } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { DAY, HOUR, prose, startNewsroom, step } from '../support/newsroom.js';

const SUBSCRIBE = 'mutation ($input: SubscribeInput!) { subscribe(input: $input) { id name nextMailAt } }';

async function start() {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  return {
    ...app,
    mailbox,
    subscribe: async (reader: Client, interest: object = {}, timing: object = { frequency: 'AT_ONCE' }) =>
      (await reader.ask(SUBSCRIBE, { input: { interest, ...timing } })).subscribe,
    /** What the timers would do after this long. */
    async wait(milliseconds: number) {
      advanceClock(milliseconds);
      await Promise.all([
        runDueSubscriptions(app.ctx),
        runDueSubscriptions(app.ctx),
        retryDeliveries(app.ctx),
      ]);
      await app.drainJobs();
    },
    titlesSentTo: ({ email }: { email: string }) =>
      mailbox
        .sentTo(email)
        .map((mail) => [...mail.text!.matchAll(/^\d+\. (.*)$/gm)].map(([, title]) => title).sort()),
  };
}

const story = (title: string, fields: object = {}) => ({ title, text: prose(title), ...fields });

test('a published article is mailed once to those who follow its category, with a link that works', async () => {
  const app = await start();
  const [reader, other, author] = [
    await app.signInAs('READER'),
    await app.signInAs('READER'),
    await app.signInAs('AUTHOR'),
  ];
  const science = await app.category('Science');
  await app.subscribe(reader, { categoryId: science });
  await app.subscribe(other, { categoryId: await app.category('Sport') });
  await app.subscribe(app.moderator);
  const id = await app.draft(author, { title: 'Quarks <b>&</b> you' });
  await app.categorise(id, await app.category('Physics', science));
  await author.ask(step('submitArticle', id));
  await app.drainJobs();
  expect(app.titlesSentTo(app.moderator).flat()).toEqual([]);

  await app.moderator.ask(step('publishArticle', id));
  await app.drainJobs();
  // Even if it arrives again.
  await app.ctx.db.query('delete from arrivals');
  await sendThroughPipeline(app.ctx, [id]);
  await app.wait(HOUR);

  const mails = app.mailbox.sentTo(reader.email);
  expect(mails.map((mail) => mail.subject)).toEqual(['Science: Quarks <b>&</b> you']);
  expect(mails[0].html).toContain(
    `<a href="${app.origin}/articles/${id}">Quarks &lt;b&gt;&amp;&lt;/b&gt; you</a>`,
  );
  expect(await (await fetch(`${app.origin}/articles/${id}`)).text()).toContain('<p>Some words.</p>');
  expect(app.titlesSentTo(other)).toEqual([]);
});

test('mail holds only what its recipient may read, and no copies, old articles or misses', async () => {
  const app = await start();
  const [reader, staff, searcher, unverified, disabled] = await Promise.all(
    (['READER', 'AUTHOR', 'READER', 'READER', 'READER'] as const).map((role) => app.signInAs(role)),
  );
  for (const person of [reader, staff, unverified, disabled]) await app.subscribe(person);
  await app.subscribe(searcher, { query: 'comet' });
  await app.ctx.db.query('update users set verified_at = null where id = $1', [unverified.id]);
  await app.ctx.db.query('update users set disabled = true where id = $1', [disabled.id]);
  await givenArticles(app, [
    story('Comet'),
    story('Comet'),
    story('Harvest'),
    story('Secret', { isPublic: false }),
    story('Archive', { publishedAt: new Date('2001-01-01') }),
  ]);
  await app.drainJobs();

  expect(app.titlesSentTo(reader)).toEqual([['Comet', 'Harvest']]);
  expect(app.titlesSentTo(staff)).toEqual([['Comet', 'Harvest', 'Secret']]);
  expect(app.titlesSentTo(searcher)).toEqual([['Comet']]);
  expect(app.mailbox.received).toHaveLength(3);
});

test('a topic or an entity can be followed', async () => {
  const app = await start();
  const [learner, local] = [await app.signInAs('READER'), await app.signInAs('READER')];
  const comets = (where: string) => ({
    title: `Comet over ${where}`,
    text: `Astronomers in ${where} saw a comet.`,
  });
  await givenArticles(app, [comets('Paris'), story('Harvest'), story('Election')]);
  const { createTopic } = await learner.ask('mutation { createTopic(words: "comet") { id } }');
  await app.drainJobs();
  const [{ id: entityId }] = await app.ctx.db.query("select id from entities where name = 'Paris'");
  await app.subscribe(learner, { topicId: createTopic.id });
  expect((await app.subscribe(local, { entityId })).name).toBe('Paris');
  const input = { interest: { topicId: createTopic.id } };
  expect((await local.refused(SUBSCRIBE, { input })).code).toBe('NOT_FOUND');

  await givenArticles(app, [
    {
      title: 'A bright comet',
      text: 'The comet has a long tail, astronomers say. The comet returns in May.',
    },
    { title: 'Bakers strike', text: 'The bakers of the city are on strike in Paris, and bread is scarce.' },
  ]);
  await app.drainJobs();
  expect([learner, local].map(app.titlesSentTo)).toEqual([[['A bright comet']], [['Bakers strike']]]);
});

test('rights are those at the time of sending', async () => {
  const app = await start();
  const staff = await app.signInAs('AUTHOR');
  await app.subscribe(staff);
  app.mailbox.refuseWith(451);
  await givenArticles(app, [story('Open'), story('Secret', { isPublic: false })]);
  await app.drainJobs();
  await app.ctx.db.query("update users set role = 'READER' where id = $1", [staff.id]);
  app.mailbox.refuseWith(null);
  await app.wait(HOUR);
  expect(app.titlesSentTo(staff)).toEqual([['Open']]);
});

test('every match of a bulk import is mailed once, in a few mails', async () => {
  const app = await start();
  const [reader, searcher] = [await app.signInAs('READER'), await app.signInAs('READER')];
  await app.subscribe(reader, {}, { frequency: 'AT_ONCE', name: 'News' });
  await app.subscribe(searcher, { query: 'comet' }, { frequency: 'DAILY' });
  const titles = Array.from({ length: 125 }, (_, n) => `Comet x${n}y`);
  for (const batch of [titles.slice(0, 20), titles.slice(20)]) {
    await givenArticles(
      app,
      batch.map((title) => ({ title, text: prose(title.slice(6)) })),
    );
    await app.drainJobs();
  }
  await app.wait(DAY);
  for (const person of [reader, searcher]) {
    expect(app.titlesSentTo(person).flat().sort()).toEqual(titles.sort());
  }
  expect(
    app.mailbox
      .sentTo(reader.email)
      .map(({ subject }) => subject)
      .sort(),
  ).toEqual(['News', 'News (1 of 3)', 'News (2 of 3)', 'News (3 of 3)']);
});

test('a search that cannot run tells its reader why, and loses no news', async () => {
  const app = await start();
  const reader = await app.signInAs('READER');
  await app.subscribe(reader, { query: 'comet' });
  const faults = async () => (await reader.ask('{ mySubscriptions { fault } }')).mySubscriptions;
  // As when it has outgrown a limit of search.
  await app.ctx.db.query('update subscriptions set query = $1', [
    Array.from({ length: 120 }, (_, n) => `comet${n}*`).join(' '),
  ]);
  await givenArticles(app, [story('Comet')]);
  await app.drainJobs();
  expect(await faults()).toEqual([{ fault: expect.stringContaining('A search may have') }]);
  await app.ctx.db.query("update subscriptions set query = 'comet'");
  await app.wait(HOUR);
  expect(app.titlesSentTo(reader)).toEqual([['Comet']]);
  expect(await faults()).toEqual([{ fault: null }]);
});

test("a daily mail waits for the reader's hour, and a day without news sends none", async () => {
  const app = await start();
  const reader = await app.signInAs('READER');
  const hour = DateTime.now().setZone('Asia/Kolkata').plus({ hours: 5 }).hour;
  const { nextMailAt } = await app.subscribe(reader, {}, { timeZone: 'Asia/Kolkata', hour });
  expect(DateTime.fromISO(nextMailAt, { zone: 'Asia/Kolkata' })).toMatchObject({ hour, minute: 0 });
  await givenArticles(app, [story('One'), story('Two')]);
  await app.wait(3 * HOUR);
  expect(app.titlesSentTo(reader)).toEqual([]);
  await app.wait(3 * HOUR);
  await app.wait(DAY);
  expect(app.titlesSentTo(reader)).toEqual([['One', 'Two']]);
});

test('the next mail is at the chosen hour and weekday in any zone, across changes of the clock', () => {
  const zones = fc.constantFrom('Europe/Kyiv', 'America/Santiago', 'Asia/Kolkata', 'Pacific/Auckland');
  const times = fc.date({ min: new Date('2026-01-01'), max: new Date('2028-01-01'), noInvalidDate: true });
  const property = fc.property(
    times,
    zones,
    fc.nat(23),
    fc.integer({ min: 1, max: 7 }),
    (now, timeZone, hour, weekday) => {
      const next = nextMailAfter(now, { frequency: 'WEEKLY', timeZone, hour, weekday })!;
      const local = DateTime.fromJSDate(next, { zone: timeZone });
      const wasSkipped = local.hour === hour + 1 && local.minus({ hours: 1 }).hour !== hour;
      expect([local.weekday, local.hour === hour || wasSkipped]).toEqual([weekday, true]);
      expect(+next - +now).toBeGreaterThan(0);
      expect(+next - +now).toBeLessThanOrEqual(7 * DAY + HOUR);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test('a POST to the link in the header unsubscribes, and a GET does not', async () => {
  const app = await start();
  const reader = await app.signInAs('READER');
  await app.subscribe(reader);
  await givenArticles(app, [story('One')]);
  await app.drainJobs();
  const lines = app.mailbox.received[0].headerLines.map(({ line }) => line);
  expect(lines).toContain('List-Unsubscribe-Post: List-Unsubscribe=One-Click');
  const url = /^List-Unsubscribe: <(.+)>$/m.exec(lines.join('\n'))![1];

  expect(await (await fetch(url)).text()).toContain('<form method="post">');
  expect((await reader.ask('{ mySubscriptions { paused } }')).mySubscriptions).toEqual([{ paused: false }]);
  const body = new URLSearchParams({ 'List-Unsubscribe': 'One-Click' });
  expect((await fetch(url, { method: 'POST', body, redirect: 'manual' })).status).toBe(200);
  await givenArticles(app, [story('Two')]);
  await app.wait(HOUR);
  expect(app.titlesSentTo(reader)).toEqual([['One']]);
});

test("a subscription that cannot work is refused, and nobody changes another's", async () => {
  const app = await start();
  const reader = await app.signInAs('READER');
  const { id } = await app.subscribe(reader);
  for (const [input, code] of [
    [{ interest: {} }, 'CONFLICT'],
    [{ interest: { categoryId: '99' } }, 'NOT_FOUND'],
    [{ interest: { entityId: '99' } }, 'NOT_FOUND'],
    [{ interest: { query: 'a' }, timeZone: 'Mars/Olympus' }, 'BAD_USER_INPUT'],
  ]) {
    expect((await reader.refused(SUBSCRIBE, { input })).code).toBe(code);
  }
  expect((await app.moderator.refused(`mutation { deleteSubscription(id: ${id}) }`)).code).toBe('NOT_FOUND');
});

test('a digest goes once to the counted audience, without what a reader may not see', async () => {
  const app = await start();
  const articleIds = await givenArticles(app, [story('Open'), story('Secret', { isPublic: false })]);
  await app.drainJobs();
  const [physicist, fan] = [await app.signInAs('READER'), await app.signInAs('READER')];
  const science = await app.category('Science');
  await app.subscribe(physicist, { categoryId: await app.category('Physics', science) });
  await app.subscribe(fan, { categoryId: await app.category('Sport') });
  const digestId = await app.digest({ articleIds });
  const to = (audience: string, id = digestId) => `(digestId: ${id}, audience: { ${audience} })`;

  expect(await app.moderator.ask(`{ n: digestAudienceCount${to(`categoryIds: [${science}]`)} }`)).toEqual({
    n: 1,
  });
  for (const [audience, n] of [
    [`categoryIds: [${science}]`, 1],
    ['allSubscribers: true', 1],
    ['allSubscribers: true', 0],
  ]) {
    expect(await app.moderator.ask(`mutation { n: sendDigest${to(audience)} }`)).toEqual({ n });
  }
  await app.drainJobs();
  expect([physicist, fan].map(app.titlesSentTo)).toEqual([[['Open']], [['Open']]]);

  await fetch(/Unsubscribe: (\S+)/.exec(app.mailbox.sentTo(fan.email)[0].text!)![1], { method: 'POST' });
  const next = to('allSubscribers: true', await app.digest({ articleIds }));
  expect(await app.moderator.ask(`{ n: digestAudienceCount${next} }`)).toEqual({ n: 1 });
  expect(await fan.ask('{ receivesDigests }')).toEqual({ receivesDigests: false });
});
