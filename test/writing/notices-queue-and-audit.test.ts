import { expect, test } from 'vitest';
import { reviewAssignments } from '../../src/newsroom/assignments/index.js';
import { advanceClock, graphqlClient } from '../support/app.js';
import { gleaner } from '../support/cli.js';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { DAY, startNewsroom, step } from '../support/newsroom.js';

test('an author is told of assignments and reviews in the API and by mail', async () => {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const assignmentId = await app.assign(await app.digest(), author.id);
  const id = await app.draft(author, { assignmentId });
  await author.ask(step('submitArticle', id));
  await app.moderator.ask(`mutation { requestArticleChanges(id: ${id}, note: "Say more.") { id } }`);

  const unread = async () =>
    (await author.ask('{ notices(unreadOnly: true) { nodes { id kind article { id } assignment { id } } } }'))
      .notices.nodes;
  const notices = await unread();
  expect(notices).toMatchObject([
    { kind: 'CHANGES_REQUESTED', article: { id } },
    { kind: 'ASSIGNED', assignment: { id: assignmentId } },
  ]);
  const mark = `mutation { count: markNoticesRead(ids: [${notices[0].id}]) }`;
  expect([(await colleague.ask(mark)).count, (await author.ask(mark)).count]).toEqual([0, 1]);
  expect(await unread()).toMatchObject([{ kind: 'ASSIGNED' }]);

  advanceClock(6 * DAY);
  await reviewAssignments(app.ctx);
  await app.drainJobs();
  const mails = mailbox.sentTo(author.email);
  expect(mails.map((mail) => mail.subject).sort()).toEqual([
    'Assignment expired: A digest',
    'Changes requested: A story',
    'New assignment: A digest',
  ]);
  expect(mails.some((mail) => mail.text?.includes('Say more.'))).toBe(true);
});

test('the queue pages through what waits, and an item leaves once it is dealt with', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const [author, admin] = [await app.signInAs('AUTHOR'), await app.signInAs('ADMIN')];
  const digestId = await app.digest();
  const url = await serve((_, response) => void response.writeHead(404).end());
  const { addSource } = await admin.ask(
    `mutation { addSource(input: { adapter: "rss", url: "${url}" }) { id } }`,
  );
  await admin.ask(step('runSource', addSource.id, 'status'));
  const id = await app.draft(author);
  await author.ask(step('submitArticle', id));

  const page =
    'query ($after: String) { queue: moderationQueue(first: 2, after: $after) { totalCount nodes { kind subjectId } pageInfo { endCursor } } }';
  const first = (await moderator.ask(page)).queue;
  const second = (await moderator.ask(page, { after: first.pageInfo.endCursor })).queue;
  expect([first.totalCount, ...first.nodes, ...second.nodes]).toEqual([
    3,
    { kind: 'SUBMITTED_ARTICLE', subjectId: id },
    { kind: 'FAILING_SOURCE', subjectId: addSource.id },
    { kind: 'UNASSIGNED_DIGEST', subjectId: digestId },
  ]);
  expect((await author.refused(page)).code).toBe('FORBIDDEN');
  await moderator.ask(step('publishArticle', id));
  await app.assign(digestId, author.id);
  expect((await moderator.ask('{ moderationCounts { kind count } }')).moderationCounts).toEqual([
    { kind: 'FAILING_SOURCE', count: 1 },
  ]);
});

test('held comments and unpaid invoices wait in the same queue', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const reader = await app.signInAs('READER');
  const id = await app.publish(moderator);
  const link = 'https://elsewhere.example.org/page';
  const { held } = await reader.ask(`mutation {
    held: postComment(articleId: ${id}, text: "${link}") { id }
    postComment(articleId: ${id}, text: "A fair point.") { id }
  }`);
  await moderator.ask(
    `mutation { setArticlePrice(id: ${id}, price: { amount: 5, currency: "EUR" }) { id } }`,
  );
  const { placeOrder } = await reader.ask(
    `mutation { placeOrder(input: { articleId: ${id} }) { id reference } }`,
  );
  const queue = async () =>
    (await moderator.ask('{ moderationQueue { nodes { kind subjectId title article { id } } } }'))
      .moderationQueue.nodes;

  expect(await queue()).toEqual([
    {
      kind: 'UNPAID_INVOICE',
      subjectId: placeOrder.id,
      title: `${placeOrder.reference}: A story`,
      article: { id },
    },
    { kind: 'HELD_COMMENT', subjectId: held.id, title: link, article: { id } },
  ]);
  await moderator.ask(step('markOrderPaid', placeOrder.id));
  await moderator.ask(`mutation { markComment(id: ${held.id}, spam: true) { id } }`);
  expect(await queue()).toEqual([]);
});

test('the audit log says who did what, holds no secret, and is for admins', async () => {
  const app = await startNewsroom();
  const [author, admin] = [await app.signInAs('AUTHOR'), await app.signInAs('ADMIN')];
  const log = async (filter: object, selection = 'action outcome userId') =>
    (
      await admin.ask(
        `query ($filter: AuditFilter) { auditLog(filter: $filter) { nodes { ${selection} } } }`,
        { filter },
      )
    ).auditLog.nodes;
  const id = await app.publish(author);
  await author.refused(step('unpublishArticle', id));
  await app.visitor.refused(step('unpublishArticle', id));
  await app.visitor.send(`mutation { recordView(articleId: ${id}) }`);
  expect(await log({ action: 'ARTICLE', subjectId: id })).toEqual([
    { action: 'unpublishArticle', outcome: 'REFUSED', userId: author.id },
    { action: 'publishArticle', outcome: 'DONE', userId: app.moderator.id },
    { action: 'submitArticle', outcome: 'DONE', userId: author.id },
    { action: 'createArticle', outcome: 'DONE', userId: author.id },
  ]);
  expect(await log({ userId: app.moderator.id, from: '2020-01-01', to: '2999-01-01' })).toHaveLength(1);
  expect(await log({ to: '2020-01-01' })).toEqual([]);

  const account = 'email: "desk@example.org", password: "a hidden phrase 42"';
  const { createUser } = await admin.ask(
    `mutation { createUser(input: { ${account}, name: "Desk", role: AUTHOR }) { id } }`,
  );
  await app.visitor.ask(`mutation { login(${account}) { token } }`);
  await admin.ask(
    'mutation { addSource(input: { adapter: "sciencedirect", config: { query: "ice", apiKey: "hidden" } }) { id } }',
  );
  const { createApiKey } = await admin.ask(
    'mutation { createApiKey(name: "Script", role: MODERATOR) { secret } }',
  );
  await graphqlClient(app.origin, createApiKey.secret).ask(step('unpublishArticle', id));
  expect(await log({ action: 'login' }, 'userId')).toEqual([{ userId: createUser.id }]);
  const everything = await log({}, 'action apiKeyId details');
  expect(everything[0]).toEqual({ action: 'unpublishArticle', apiKeyId: '1', details: { id } });
  expect(everything.find(({ action }) => action === 'createUser').details.input.role).toBe('AUTHOR');
  expect(JSON.stringify(everything)).not.toMatch(/hidden|desk@|recordView/);
  expect((await app.moderator.refused('{ auditLog { totalCount } }')).code).toBe('FORBIDDEN');
});

test('a command and the schedule are in the audit log too', async () => {
  const app = await startNewsroom();
  await app.assign(await app.digest(), (await app.signInAs('AUTHOR')).id);
  await gleaner(['fetch'], app.environment);
  advanceClock(6 * DAY);
  await reviewAssignments(app.ctx);
  const { auditLog } = await (
    await app.signInAs('ADMIN')
  ).ask('{ auditLog(first: 2) { nodes { channel action outcome } } }');
  expect(auditLog.nodes).toEqual([
    { channel: 'SCHEDULE', action: 'takeBackAssignments', outcome: 'DONE' },
    { channel: 'CLI', action: 'fetch', outcome: 'DONE' },
  ]);
});
