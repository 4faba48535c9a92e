import { expect, test } from 'vitest';
import { sweepSearchIndex } from '../../src/pipeline/index.js';
import { publishDueArticles } from '../../src/newsroom/editorial/index.js';
import { advanceClock, graphqlClient, type TestApp } from '../support/app.js';
import { HOUR, prose, startNewsroom, step } from '../support/newsroom.js';

const PASSWORD = 'correct horse';
const deletion = (password = PASSWORD) => `mutation { deleteMyAccount(password: "${password}") }`;
const post = (articleId, text, parentId = null) =>
  `mutation { postComment(articleId: ${articleId}, text: "${text}", parentId: ${parentId}) { id } }`;

async function signInWithPassword(app: TestApp, role: string) {
  const admin = await app.signInAs('ADMIN');
  const credentials = `email: "leaver@example.org", password: "${PASSWORD}"`;
  await admin.ask(
    `mutation { createUser(input: { ${credentials}, name: "Sample Leaver", role: ${role} }) { id } }`,
  );
  const { login } = await app.visitor.ask(`mutation { login(${credentials}) { token } }`);
  return { admin, leaver: graphqlClient(app.origin, login.token) };
}

test("the export holds the person's rows, nobody else's, and no secrets", async () => {
  const app = await startNewsroom();
  const { leaver } = await signInWithPassword(app, 'READER');
  const id = await app.publish(app.moderator);
  await leaver.ask(post(id, 'My own words'));
  await leaver.ask(`mutation { rateArticle(id: ${id}, stars: 4) { id } }`);
  await app.moderator.ask(post(id, 'Words of another'));
  await app.visitor.ask('mutation { requestPasswordReset(email: "leaver@example.org") }');
  await app.drainJobs();

  const { myData } = await leaver.ask('{ myData }');
  expect(myData).toMatchObject({
    users: [{ email: 'leaver@example.org' }],
    comments: [{ text: 'My own words' }],
    votes: [{ stars: 4 }],
    deliveries: [{ subject: 'Reset your password' }],
    articles: [],
  });
  expect(JSON.stringify(myData)).not.toMatch(/scrypt|_hash|token=/);
  expect(myData.sessions[0].id).toBeUndefined();
  expect((await app.visitor.refused('{ myData }')).code).toBe('UNAUTHENTICATED');
});

test('no table that names a user is left out of export or deletion', async () => {
  const app = await startNewsroom();
  const { myData } = await app.moderator.ask('{ myData }');
  const columns = await app.ctx.db.query<{ name: string; table: string; onDelete: string | null }>(
    `select t.relname as "table", t.relname || '.' || a.attname as name, k.confdeltype::text as "onDelete"
     from pg_class t join pg_attribute a on a.attrelid = t.oid
     left join pg_constraint k on k.conrelid = t.oid and a.attnum = any(k.conkey) and k.confrelid = 'users'::regclass
     where t.relkind = 'r' and t.relnamespace = 'public'::regnamespace
       and (k.oid is not null or a.attname ~ '(user|author|reader|writer|moderator|reviewer|actor|_by)_id$')`,
  );
  expect(columns.length).toBeGreaterThan(8);
  // "c" is cascade and "n" is set null.
  const outliving = columns.filter(({ onDelete }) => !['c', 'n'].includes(onDelete!));
  expect(outliving.map(({ name }) => name)).toEqual(['audit_entries.user_id']);
  expect(columns.filter(({ table }) => !myData[table])).toEqual([]);
});

test('a new table and its parts join the export by their foreign keys', async () => {
  const app = await startNewsroom();
  const other = await app.signInAs('READER');
  for (const statement of [
    'create table shelves (id int primary key, user_id bigint references users on delete cascade, share_token text)',
    'create table books (title text, shelf_id int references shelves on delete cascade)',
    `insert into shelves values (1, ${app.moderator.id}, 'x'), (2, ${other.id}, 'y')`,
    "insert into books values ('Mine', 1), ('Theirs', 2)",
  ]) {
    await app.ctx.db.query(statement);
  }
  const { myData } = await app.moderator.ask('{ myData }');
  expect(myData.shelves).toEqual([{ id: 1, user_id: app.moderator.id }]);
  expect(myData.books).toEqual([{ title: 'Mine', shelf_id: 1 }]);
});

test('deletion leaves no trace of the person, keeps replies and published work, and corrects ratings', async () => {
  const app = await startNewsroom();
  const { leaver } = await signInWithPassword(app, 'AUTHOR');
  const author = await app.signInAs('AUTHOR');
  const id = await app.publish(author);
  const ownId = await app.publish(leaver, { title: 'Kept', html: '<p>Something quite different.</p>' });
  await app.draft(leaver, { title: 'Notes of a leaver' });
  await app.drainJobs();
  const rating = async () => (await author.ask('{ me { rating } }')).me.rating;
  const unvoted = await rating();
  await leaver.ask(`mutation { rateArticle(id: ${id}, stars: 1) { id } }`);
  expect(await rating()).toBeLessThan(unvoted);
  const { postComment } = await leaver.ask(post(id, 'Words of a leaver'));
  await author.ask(post(id, 'A reply', postComment.id));
  await app.moderator.ask(`mutation { markComment(id: ${postComment.id}, spam: false) { id } }`);

  expect((await leaver.refused(deletion('a guess'))).code).toBe('FORBIDDEN');
  await leaver.ask(deletion());
  await app.drainJobs();

  expect((await leaver.refused('{ me { id } }')).code).toBe('UNAUTHENTICATED');
  expect(await rating()).toBeCloseTo(unvoted);
  expect(
    await app.visitor.ask(`{ own: article(id: ${ownId}) { title }
      article(id: ${id}) { comments { nodes { deleted replies { nodes { text } } } } } }`),
  ).toEqual({
    own: { title: 'Kept' },
    article: { comments: { nodes: [{ deleted: true, replies: { nodes: [{ text: 'A reply' }] } }] } },
  });
  await sweepSearchIndex(app.ctx);
  const tables = await app.ctx.db.query<{ name: string }>(
    "select tablename as name from pg_tables where schemaname = 'public'",
  );
  for (const { name } of tables) {
    expect(
      await app.ctx.db.query(`select t::text from ${name} t where t::text ilike '%leaver%'`),
      name,
    ).toEqual([]);
  }
});

test('orders, subscriptions, topics, notices, revisions and the log are exported, and none stops deletion', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const { admin, leaver } = await signInWithPassword(app, 'AUTHOR');
  const { me } = await leaver.ask('{ me { id } }');
  const [written, unwritten] = [await app.digest(), await app.digest()];
  const assignmentId = await app.assign(written, me.id);
  await app.assign(unwritten, me.id);
  const ownId = await app.publish(leaver, { assignmentId, html: null, markdown: 'Some *words*.' });
  await leaver.ask(step('trashArticle', await app.draft(leaver)));
  await admin.ask(`mutation { updateUser(id: ${me.id}, input: { role: READER }) { id } }`);
  const orderIds = [];
  for (const seed of ['paid', 'unpaid']) {
    const id = await app.publish(moderator, { html: prose(seed) });
    await moderator.ask(
      `mutation { setArticlePrice(id: ${id}, price: { amount: 5, currency: "EUR" }) { id } }`,
    );
    orderIds.push(
      (await leaver.ask(`mutation { placeOrder(input: { articleId: ${id} }) { id } }`)).placeOrder.id,
    );
  }
  await moderator.ask(step('markOrderPaid', orderIds[0]));
  const { createTopic } = await leaver.ask('mutation { createTopic(words: "glaciers") { id } }');
  await leaver.ask(`mutation { subscribe(input: { interest: { topicId: ${createTopic.id} } }) { id } }`);

  const { myData } = await leaver.ask('{ myData }');
  const counts = { orders: 2, article_purchases: 1, subscriptions: 1, topics: 1, notices: 3, revisions: 2 };
  for (const [table, count] of Object.entries(counts)) expect(myData[table], table).toHaveLength(count);
  expect(myData.audit_entries.map(({ action }) => action)).toContain('placeOrder');
  expect(new Set(myData.audit_entries.map((entry) => entry.user_id))).toEqual(new Set([me.id]));

  // The jobs that are still queued must do without the account.
  await leaver.ask(deletion());
  await app.drainJobs();
  expect(
    await admin.ask(`{ orders { nodes { status buyer { id } } } article(id: ${ownId}) { markdown }
      moderationQueue { nodes { kind subjectId } }
      auditLog(first: 1, filter: { userId: ${me.id} }) { nodes { action outcome user { id } } } }`),
  ).toEqual({
    orders: {
      nodes: [
        { status: 'CANCELLED', buyer: null },
        { status: 'PAID', buyer: null },
      ],
    },
    article: { markdown: 'Some *words*.' },
    moderationQueue: { nodes: [{ kind: 'UNASSIGNED_DIGEST', subjectId: unwritten }] },
    auditLog: { nodes: [{ action: 'deleteMyAccount', outcome: 'DONE', user: null }] },
  });
  await app.signInAs('AUTHOR');
  expect(await app.distribute()).toMatchObject([{ digest: { id: unwritten } }]);
});

test('what was handed in outlives its author, and drafts and what they threw away do not', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const { leaver } = await signInWithPassword(app, 'AUTHOR');
  async function submit(title: string) {
    const id = await app.draft(leaver, { title, html: prose(title) });
    await leaver.ask(step('submitArticle', id));
    return id;
  }
  await app.draft(leaver, { title: 'Draft' });
  await moderator.ask(step('trashArticle', await app.draft(leaver, { title: 'Trashed draft' })));
  await leaver.ask(step('trashArticle', await submit('Withdrawn')));
  await moderator.ask(step('trashArticle', await submit('Spiked')));
  await moderator.ask(`mutation { rejectArticle(id: ${await submit('Rejected')}, note: "No.") { id } }`);
  const [submitted, scheduled] = [await submit('Submitted'), await submit('Scheduled')];
  const at = new Date(Date.now() + HOUR).toISOString();
  await moderator.ask(`mutation { publishArticle(id: ${scheduled}, at: "${at}") { id } }`);

  await leaver.ask(deletion());
  await app.drainJobs();
  const left = await moderator.ask(`{ articles { nodes { title status byline } } trash { nodes { title } }
    moderationQueue { nodes { subjectId } } }`);
  expect(left.articles.nodes).toEqual([
    { title: 'Scheduled', status: 'SCHEDULED', byline: null },
    { title: 'Submitted', status: 'SUBMITTED', byline: null },
    { title: 'Rejected', status: 'REJECTED', byline: null },
  ]);
  expect(left.trash.nodes).toEqual([{ title: 'Spiked' }]);
  expect(left.moderationQueue.nodes).toEqual([{ subjectId: submitted }]);

  await moderator.ask(step('publishArticle', submitted));
  advanceClock(HOUR + 1000);
  await publishDueArticles(app.ctx);
  await app.drainJobs();
  expect((await app.visitor.ask('{ articles { nodes { title } } }')).articles.nodes).toEqual([
    { title: 'Scheduled' },
    { title: 'Submitted' },
  ]);
});

test.for(['deleted', 'disabled'])(
  'when an author is %s, a digest is offered again only if no article for it is with the moderators',
  async (fate) => {
    const app = await startNewsroom();
    const { moderator } = app;
    const { admin, leaver } = await signInWithPassword(app, 'AUTHOR');
    const { me } = await leaver.ask('{ me { id } }');
    async function write(title: string) {
      const digestId = await app.digest();
      const assignmentId = await app.assign(digestId, me.id);
      return { digestId, id: await app.draft(leaver, { title, html: prose(title), assignmentId }) };
    }
    const [good, bad, unfinished] = [await write('Good'), await write('Bad'), await write('Unfinished')];
    for (const { id } of [good, bad]) await leaver.ask(step('submitArticle', id));
    await moderator.ask(`{ article(id: ${good.id}) { html } }`);
    if (fate === 'deleted') await leaver.ask(deletion());
    else await admin.ask(`mutation { updateUser(id: ${me.id}, input: { disabled: true }) { id } }`);

    await app.signInAs('AUTHOR');
    const offered = async () => (await app.distribute()).map(({ digest }) => digest.id);
    expect(await offered()).toEqual([unfinished.digestId]);
    const { result } = await moderator.ask(step('publishArticle', good.id, 'version'));
    const { revisions } = await moderator.ask(`{ revisions(articleId: ${good.id}) { nodes { version } } }`);
    expect(revisions.nodes[0]).toEqual(result);
    await moderator.ask(step('unpublishArticle', good.id));
    await moderator.ask(`mutation { rejectArticle(id: ${bad.id}, note: "No.") { id } }`);
    expect(await offered()).toEqual([bad.digestId]);
  },
);

test('the last admin cannot leave', async () => {
  const app = await startNewsroom();
  const { admin, leaver } = await signInWithPassword(app, 'ADMIN');
  await leaver.ask(`mutation { updateUser(id: ${admin.id}, input: { role: READER }) { id } }`);
  expect((await leaver.refused(deletion())).code).toBe('CONFLICT');
  expect((await leaver.ask('{ me { role } }')).me.role).toBe('ADMIN');
});
