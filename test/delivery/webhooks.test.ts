import { createHmac } from 'node:crypto';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { recoverFromFastClock } from '../../src/app/recover-from-fast-clock.js';
import { retryDeliveries } from '../../src/platform/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { serve } from '../support/loopback.js';
import { DAY, HOUR, prose, startNewsroom, step } from '../support/newsroom.js';

const CREATE =
  'mutation ($input: CreateWebhookInput!) { createWebhook(input: $input) { secret webhook { id } } }';

async function start(settings?: Record<string, string>) {
  const app = await startNewsroom(settings);
  const admin = await app.signInAs('ADMIN');
  const receiver = { status: 204, headers: {}, calls: [] };
  const origin = await serve(async (request, response) => {
    const body = await text(request);
    receiver.calls.push({ path: request.url, headers: request.headers, body, ...JSON.parse(body || '{}') });
    response.writeHead(receiver.status, { location: '/elsewhere', ...receiver.headers }).end();
  });
  return {
    ...app,
    admin,
    receiver,
    hook: async (events: string[], path = '/', options = {}) =>
      (await admin.ask(CREATE, { input: { url: origin + path, events, ...options } })).createWebhook,
    log: async () =>
      (
        await admin.ask(
          '{ deliveries(kind: WEBHOOK) { nodes { id status nextAttemptAt attempts { at fault } } } }',
        )
      ).deliveries.nodes,
  };
}

test('publishing calls a webhook once, signed with a secret that is stored encrypted', async () => {
  const app = await start();
  const { secret } = await app.hook(['ARTICLE_PUBLISHED']);
  const id = await app.publish(await app.signInAs('AUTHOR'), { title: 'Новина' });
  await app.drainJobs();

  expect(app.receiver.calls).toMatchObject([
    { type: 'article.published', data: { article: { id, title: 'Новина' } } },
  ]);
  const [{ headers, body }] = app.receiver.calls;
  const signature = createHmac('sha256', Buffer.from(secret.slice(6), 'base64'))
    .update(`${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`)
    .digest('base64');
  expect(headers['webhook-signature']).toBe(`v1,${signature}`);
  expect(JSON.stringify(await app.ctx.db.query('select * from webhooks'))).not.toContain(secret.slice(6));
});

test('private articles go only to a webhook that asked for them', async () => {
  const app = await start();
  await app.hook(['ARTICLES_GATHERED'], '/public');
  await app.hook(['ARTICLES_GATHERED'], '/staff', { includePrivate: true });
  await givenArticles(app, [
    { title: 'Open', text: prose('a') },
    { title: 'Secret', text: prose('b'), isPublic: false },
  ]);
  await app.drainJobs();
  const told = app.receiver.calls.flatMap(({ path, data }) =>
    data.articles.map(({ title }) => `${path} ${title}`),
  );
  expect(told.sort()).toEqual(['/public Open', '/staff Open', '/staff Secret']);
});

test('digests, assignments and the health of sources are announced', async () => {
  const app = await start();
  await app.hook([
    'DIGEST_MADE',
    'ASSIGNMENT_OFFERED',
    'ASSIGNMENT_CHANGED',
    'SOURCE_FAILING',
    'SOURCE_RECOVERED',
  ]);
  const author = await app.signInAs('AUTHOR');
  await author.ask(step('declineAssignment', await app.assign(await app.digest(), author.id)));
  let status = 404;
  const url = await serve((_, response) => response.writeHead(status).end('<rss><channel></channel></rss>'));
  const { addSource } = await app.admin.ask(
    `mutation { addSource(input: { url: "${url}", adapter: "rss" }) { id } }`,
  );
  for (status of [404, 404, 404, 404, 200, 200]) await app.admin.ask(step('runSource', addSource.id));
  await app.drainJobs();
  expect(app.receiver.calls.map(({ type }) => type).sort()).toEqual([
    'assignment.changed',
    'assignment.offered',
    'digest.made',
    'source.failing',
    'source.recovered',
  ]);
});

test('steps of an article, held comments, orders and issues are announced', async () => {
  const app = await start();
  await app.hook(['ARTICLE_STATUS_CHANGED', 'COMMENT_HELD', 'ORDER_PLACED', 'ORDER_PAID', 'PERIODICAL_MADE']);
  const [author, reader] = [await app.signInAs('AUTHOR'), await app.signInAs('READER')];
  const articleId = await app.publish(author);
  const comment = async (text: string) =>
    (await reader.ask(`mutation { postComment(articleId: ${articleId}, text: "${text}") { id } }`))
      .postComment.id;
  const editedId = await comment('When does it open?');
  const heldId = await comment('https://timetables.example.org/ferry');
  await reader.ask(`mutation { editComment(id: ${editedId}, text: "https://example.org/hours") { id } }`);
  const { createPeriodical } = await app.moderator.ask(`mutation {
    createPeriodical(input: {}) { id }
    setArticlePrice(id: ${articleId}, price: { amount: 250, currency: "EUR" }) { id }
  }`);
  const order = `mutation { placeOrder(input: { articleId: ${articleId} }) { id } }`;
  const orderId = (await reader.ask(order)).placeOrder.id;
  await reader.ask(order);
  await app.moderator.ask(step('markOrderPaid', orderId));
  await app.drainJobs();

  const expected = [
    ['article.status_changed', { articleId, authorId: author.id, status: 'SUBMITTED' }],
    ['article.status_changed', { articleId, authorId: author.id, status: 'PUBLISHED' }],
    ['comment.held', { commentId: heldId, articleId }],
    ['comment.held', { commentId: editedId, articleId }],
    ['periodical.made', { periodicalId: createPeriodical.id }],
    ['order.placed', { orderId }],
    ['order.paid', { orderId }],
  ];
  expect(app.receiver.calls.map(({ type, data }) => [type, data])).toEqual(expect.arrayContaining(expected));
  expect(app.receiver.calls).toHaveLength(expected.length);
});

test('a redirect is a failure that is retried under one id, given up, and can be replayed', async () => {
  const app = await start({ GLEANER_SESSION_HOURS: '1000' });
  await app.hook(['DIGEST_MADE']);
  app.receiver.status = 307;
  await app.digest();
  for (let day = 0; day < 10; day++) {
    await retryDeliveries(app.ctx);
    await app.drainJobs();
    advanceClock(DAY);
  }
  const [{ id, status, attempts }] = await app.log();
  expect([status, attempts.length, attempts[0].fault]).toEqual(['FAILED', 9, 'The receiver answered 307.']);

  app.receiver.status = 200;
  await app.admin.ask(step('replayDelivery', id));
  await app.drainJobs();
  expect(await app.log()).toMatchObject([{ status: 'SENT' }]);
  expect(new Set(app.receiver.calls.map(({ path, headers }) => path + headers['webhook-id'])).size).toBe(1);
});

test('a failing call is found as failed at once, and can be tried now', async () => {
  const app = await start();
  await app.hook(['DIGEST_MADE']);
  app.receiver.status = 500;
  await app.digest();
  const failed = async () =>
    (await app.admin.ask('{ deliveries(status: FAILED) { totalCount nodes { id fault } } }')).deliveries;
  expect(await failed()).toEqual({ totalCount: 0, nodes: [] });
  await app.drainJobs();
  const { nodes } = await failed();
  expect(nodes).toMatchObject([{ fault: 'The receiver answered 500.' }]);

  app.receiver.status = 200;
  await app.admin.ask(step('replayDelivery', nodes[0].id));
  await app.drainJobs();
  expect(app.receiver.calls).toHaveLength(2);
  expect(await failed()).toEqual({ totalCount: 0, nodes: [] });
});

test('Retry-After sets the next try, as seconds or a date, up to a day', async () => {
  const app = await start();
  await app.hook(['DIGEST_MADE']);
  app.receiver.status = 500;
  const inHours = (hours: number) => new Date(Date.now() + hours * HOUR).toUTCString();
  const minutes = [];
  for (const header of ['7200', inHours(3), '9'.repeat(30), '10', inHours(-1), 'soon']) {
    app.receiver.headers = { 'retry-after': header };
    await app.digest({ title: header });
    await app.drainJobs();
    const [{ nextAttemptAt, attempts }] = await app.log();
    minutes.push(Math.round((Date.parse(nextAttemptAt) - Date.parse(attempts[0].at)) / 60_000));
  }
  expect(minutes).toEqual([120, 180, 1440, 0, 1, 1]);
});

test.each(['time', 'an admin'])('a busy receiver gets no calls until %s ends its pause', async (ender) => {
  const app = await start();
  await app.hook(['DIGEST_MADE']);
  const wait = async (milliseconds: number) => {
    advanceClock(milliseconds);
    await retryDeliveries(app.ctx);
    await app.drainJobs();
  };
  Object.assign(app.receiver, { status: 429, headers: { 'retry-after': '7200' } });
  for (const title of ['One', 'Two']) {
    await app.digest({ title });
    await wait(HOUR / 2);
  }
  expect(app.receiver.calls).toHaveLength(1);
  app.receiver.status = 200;
  if (ender === 'an admin') await app.admin.ask(step('replayDelivery', (await app.log())[0].id));
  await wait(ender === 'time' ? 2 * HOUR : 0);
  await wait(0);
  expect(await app.log()).toMatchObject([{ status: 'SENT' }, { status: 'SENT' }]);
});

test("a receiver's pause is ended if a fast clock dated it, and stands otherwise", async () => {
  const app = await start({ GLEANER_SESSION_HOURS: '1000' });
  await app.hook(['DIGEST_MADE']);
  Object.assign(app.receiver, { status: 503, headers: { 'retry-after': '7200' } });
  async function callsAfterDigest() {
    await recoverFromFastClock(app.ctx);
    await app.digest();
    await app.drainJobs();
    return app.receiver.calls.length;
  }
  advanceClock(2 * DAY);
  expect([await callsAfterDigest(), await callsAfterDigest()]).toEqual([1, 1]);
  advanceClock(-2 * DAY);
  // Not a success, which would end the pause by itself.
  Object.assign(app.receiver, { status: 500, headers: {} });
  expect(await callsAfterDigest()).toBe(4);
});

test('receivers that hang hold up neither another webhook nor the queue', async () => {
  const app = await start({ GLEANER_STOP_SECONDS: '1' });
  const hanging: unknown[] = [];
  for (let count = 0; count < 5; count++) {
    const url = await serve((request) => void hanging.push(request));
    await app.admin.ask(CREATE, { input: { url, events: ['DIGEST_MADE'] } });
  }
  await app.hook(['DIGEST_MADE']);
  await app.startBackgroundWork();
  const patience = { timeout: 20_000 };
  for (let count = 1; count <= 4; count++) {
    await app.digest();
    await expect.poll(() => app.receiver.calls.length, patience).toBe(count);
  }
  expect(hanging).toHaveLength(5);
  const jobs = () =>
    app.ctx.db.query("select from graphile_worker.jobs where task_identifier = 'call webhooks'");
  await expect.poll(jobs, patience).toHaveLength(1);
});

test('an answer of 410 disables the webhook', async () => {
  const app = await start();
  await app.hook(['DIGEST_MADE']);
  app.receiver.status = 410;
  for (const title of ['One', 'Two']) {
    await app.digest({ title });
    await app.drainJobs();
  }
  expect(app.receiver.calls).toHaveLength(1);
  expect(await app.admin.ask('{ webhooks { enabled } }')).toEqual({ webhooks: [{ enabled: false }] });
});

test('a loopback receiver is not called unless it is allowed', async () => {
  const app = await start({ GLEANER_ALLOW_HOSTS: '' });
  await app.hook(['DIGEST_MADE']);
  await app.digest();
  await app.drainJobs();
  expect(app.receiver.calls).toEqual([]);
  expect((await app.log())[0].attempts[0].fault).toContain('GLEANER_ALLOW_HOSTS');
});
