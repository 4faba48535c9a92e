import { expect, onTestFinished, test } from 'vitest';
import { openApp } from '../../src/app/open-app.js';
import { startApi } from '../../src/app/serve.js';
import { readConfig } from '../../src/platform/config.js';
import { givenArticles } from '../support/articles.js';
import { until, watch } from '../support/callers.js';
import { prose, startNewsroom } from '../support/newsroom.js';

const ADDED = 'subscription { articleAdded { title text } }';

test("events cross servers with each watcher's rights, until the token ends or the server stops", async () => {
  const app = await startNewsroom();
  const second = await openApp(readConfig(app.environment));
  onTestFinished(() => second.close());
  const origin = await startApi(second);
  const author = await app.signInAs('AUTHOR');
  const visitor = watch(origin, ADDED);
  const staff = watch(origin, ADDED, author.token);
  const own = watch(origin, 'subscription { newsroomEvent { type } }', author.token);
  const desk = watch(origin, 'subscription { newsroomEvent { type } }', app.moderator.token);
  const gather = async (title: string, isPublic = true) => {
    await givenArticles(app, [{ title, text: prose(title), isPublic }]);
    await app.drainJobs();
  };
  // The protocol does not confirm a subscription, so events are made until all are known to be heard.
  let probes = 0;
  await until(async () => {
    await gather(`Probe${probes++}x`);
    await app.publish(author, { title: 'Probe', html: `<p>${prose(`p${probes}x`)}</p>` });
    for (const { data } of [visitor, staff, own, desk]) expect(data).not.toEqual([]);
  });
  const titles = ({ data }) => data.map(({ title }) => title).filter((title) => !title.startsWith('Probe'));

  await gather('Secret', false);
  await gather('Open');
  await app.assign(await app.digest(), author.id);
  await until(() => expect([titles(visitor), titles(staff)]).toEqual([['Open'], ['Secret', 'Open']]));
  for (const { data } of [own, desk]) {
    await until(() => expect(data).toContainEqual({ type: 'ASSIGNMENT_OFFERED' }));
  }
  expect(desk.data).toContainEqual({ type: 'DIGEST_MADE' });
  expect(own.data).not.toContainEqual({ type: 'DIGEST_MADE' });

  const paywallTeaser = { text: 'Soon', html: '<p>Soon</p>' };
  await givenArticles(app, [
    { title: 'Paid', text: prose('paid'), price: { amount: 5, currency: 'EUR' }, paywallTeaser },
  ]);
  await app.drainJobs();
  await until(() => expect(visitor.data).toContainEqual({ title: 'Paid', text: 'Soon' }));
  await until(() => expect(staff.data).toContainEqual({ title: 'Paid', text: prose('paid') }));

  await author.ask('mutation { logout }');
  await gather('Later', false);
  await until(() => expect(staff.end).toBe('UNAUTHENTICATED'));
  expect(titles(staff)).not.toContain('Later');

  await second.close();
  await until(() => expect(visitor.end).toBe(1001));
});

test('a socket refuses what a query would', async () => {
  const app = await startNewsroom();
  const deep = `subscription { articleAdded { ${'duplicateOf { '.repeat(13)} id ${'}'.repeat(13)} } }`;
  const lists = 'story { articles(first: 500) { nodes { '.repeat(2);
  const costly = `subscription { articleAdded { ${lists} id ${'}'.repeat(6)} } }`;
  const watches = [
    watch(app.origin, deep),
    watch(app.origin, costly),
    watch(app.origin, 'mutation { logout }'),
    watch(app.origin, 'subscription { newsroomEvent { type } }'),
    watch(app.origin, ADDED, 'not-a-token'),
  ];
  const bad = 'BAD_USER_INPUT';
  await until(() => expect(watches.map(({ end }) => end)).toEqual([bad, bad, bad, 'UNAUTHENTICATED', 4403]));
  expect((await app.visitor.refused(ADDED)).message).toContain('WebSocket');
});

test('those who subscribe later take no further connection', async () => {
  const app = await startNewsroom();
  const second = await openApp(readConfig(app.environment));
  onTestFinished(() => second.close());
  const origin = await startApi(second);
  const { pool } = second.ctx.db;
  let probes = 0;
  async function subscribe() {
    const visitor = watch(origin, ADDED);
    await until(async () => {
      const title = `Probe${probes++}x`;
      await givenArticles(app, [{ title, text: prose(title), isPublic: true }]);
      await app.drainJobs();
      expect(visitor.data).not.toEqual([]);
    });
  }
  const expectOneTaken = () => until(() => expect(pool.totalCount - pool.idleCount).toBe(1));

  await subscribe();
  await expectOneTaken();
  await subscribe();
  await expectOneTaken();
});
