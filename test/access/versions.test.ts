import { expect, test } from 'vitest';
import type { Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { keyOf } from '../support/callers.js';
import { startNewsroom, step } from '../support/newsroom.js';

const DOUBTFUL = 'https://elsewhere.example.org/page';
const SPAM = 'Check out my channel and subscribe! http://videos.example.com';

/** Runs a mutation whose result has an id, and gives `DONE` or the code of its refusal. */
async function outcome(client: Client, call: string, selection = '{ id }') {
  const { errors } = await client.send(`mutation { ${call} ${selection} }`);
  return errors?.[0].extensions.code ?? 'DONE';
}

async function withHeldComment() {
  const app = await startNewsroom();
  const reader = await app.signInAs('READER');
  const [articleId] = await givenArticles(app, [{ text: 'The bridge has opened.' }]);
  const { postComment } = await reader.ask(
    `mutation { postComment(articleId: ${articleId}, text: "${DOUBTFUL}") { id status } }`,
  );
  expect(postComment.status).toBe('HELD');
  const { id } = postComment;
  return {
    ...app,
    read: async (client: Client) => (await client.ask(`{ comment(id: ${id}) { text version } }`)).comment,
    edit: (text: string) => reader.ask(`mutation { editComment(id: ${id}, text: "${text}") { id } }`),
    mark: (client: Client, rest: string) => outcome(client, `markComment(id: ${id}, ${rest})`),
  };
}

test('a verdict that names no version applies to the text that this moderator or key last read', async () => {
  const app = await withHeldComment();
  const key = await keyOf(app, await app.signInAs('ADMIN'), 'MODERATOR');
  const unread = await app.signInAs('MODERATOR');
  for (const client of [app.moderator, key]) await client.ask('{ comments { nodes { id text } } }');
  await app.edit(SPAM);
  await app.read(await app.signInAs('MODERATOR'));
  for (const client of [app.moderator, key, unread]) {
    expect(await app.mark(client, 'spam: false')).toBe('CONFLICT');
  }
  expect(await app.mark(app.moderator, 'spam: true')).toBe('CONFLICT');
  expect(await app.read(app.visitor)).toBeNull();

  await app.edit('On second thoughts, a fine bridge.');
  await app.read(key);
  expect(await app.mark(key, 'spam: false')).toBe('DONE');
  expect((await app.read(app.visitor)).text).toBe('On second thoughts, a fine bridge.');
});

test('the queue counts as reading a comment only where it shows all of it', async () => {
  const app = await withHeldComment();
  async function approveFromQueue(text: string) {
    await app.edit(text);
    await app.moderator.ask('{ moderationQueue { nodes { title } } }');
    return app.mark(app.moderator, 'spam: false');
  }
  expect(await approveFromQueue('A fine bridge. '.repeat(20))).toBe('CONFLICT');
  expect(await approveFromQueue('A fine bridge.')).toBe('DONE');
});

test('a named version counts, though the caller has fetched a later one', async () => {
  const app = await withHeldComment();
  await app.edit(DOUBTFUL);
  expect((await app.read(app.moderator)).version).toBe(1);
  await app.edit(SPAM);
  expect((await app.read(app.moderator)).version).toBe(2);
  expect(await app.mark(app.moderator, 'spam: false, version: 1')).toBe('CONFLICT');
  expect(await app.mark(app.moderator, 'spam: true, version: 2')).toBe('DONE');
});

test('a form from a stale list restores no role, and never holds up disabling', async () => {
  const app = await startNewsroom();
  const [one, other] = [await app.signInAs('ADMIN'), await app.signInAs('ADMIN')];
  const update = (client: Client, input: string, rest = '') =>
    outcome(client, `updateUser(id: ${app.moderator.id}, input: { ${input} } ${rest})`);
  const list = (client: Client) => client.ask('{ users(role: READER) { nodes { name role disabled } } }');
  await one.ask('{ users { nodes { name role } } }');
  expect(await update(other, 'role: READER')).toBe('DONE');
  expect(await update(one, 'name: "Renamed", role: MODERATOR')).toBe('CONFLICT');
  expect(await update(one, 'role: AUTHOR', 'version: 1')).toBe('CONFLICT');
  expect(await update(one, 'name: "Renamed"')).toBe('DONE');
  expect(await update(one, 'disabled: true, role: MODERATOR')).toBe('CONFLICT');
  expect(await update(one, 'disabled: true, role: READER, password: "a new password"')).toBe('DONE');
  expect(await update(one, 'name: "Renamed", role: MODERATOR')).toBe('CONFLICT');
  expect((await list(one)).users.nodes).toEqual([{ name: 'Renamed', role: 'READER', disabled: true }]);

  expect(await update(one, 'role: AUTHOR, disabled: false')).toBe('DONE');
  expect(await update(one, 'name: "Again", role: MODERATOR')).toBe('DONE');
});

test('a review applies to the version that the reviewer read or wrote', async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('MODERATOR')];
  const id = await app.draft(author);
  const edit = (client: Client, baseVersion: number) =>
    outcome(
      client,
      `updateArticle(id: ${id}, input: { baseVersion: ${baseVersion}, html: "No. ${baseVersion}" })`,
    );
  const decide = (name: string, rest = '') =>
    outcome(app.moderator, `${name}(id: ${id}, note: "Why" ${rest})`);
  const read = (field: string) => app.moderator.ask(`{ article(id: ${id}) { ${field} } }`);
  await author.ask(step('submitArticle', id));
  await read('html');
  await edit(colleague, 1);
  for (const name of ['publishArticle', 'rejectArticle', 'requestArticleChanges']) {
    expect([await decide(name), await decide(name, 'version: 1')], name).toEqual(['CONFLICT', 'CONFLICT']);
  }

  await read('text');
  expect(await edit(app.moderator, 2)).toBe('DONE');
  expect(await decide('requestArticleChanges')).toBe('DONE');
  await edit(author, 3);
  await author.ask(step('submitArticle', id));
  expect(await decide('publishArticle')).toBe('DONE');
  expect(await decide('unpublishArticle', 'version: 3')).toBe('CONFLICT');
  expect(await decide('unpublishArticle', 'version: 4')).toBe('DONE');
});

test('a reviewer catches up by editing the newest version, or by reading a rejected one', async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('MODERATOR')];
  const [edited, rejected] = [await app.draft(author), await app.draft(author)];
  const read = (id: string) => app.moderator.ask(`{ article(id: ${id}) { html } }`);
  const edit = (client: Client, id: string, baseVersion: number) =>
    outcome(client, `updateArticle(id: ${id}, input: { baseVersion: ${baseVersion}, html: "Other" })`);
  for (const id of [edited, rejected]) {
    await author.ask(step('submitArticle', id));
    await read(id);
    await edit(colleague, id, 1);
  }
  await edit(app.moderator, edited, 2);
  expect(await outcome(app.moderator, `publishArticle(id: ${edited})`)).toBe('DONE');

  await outcome(colleague, `rejectArticle(id: ${rejected}, note: "No")`);
  const sendBack = () => outcome(app.moderator, `requestArticleChanges(id: ${rejected}, note: "Again")`);
  expect(await sendBack()).toBe('CONFLICT');
  await read(rejected);
  expect(await sendBack()).toBe('DONE');
});

async function withDigest() {
  const app = await startNewsroom();
  const ids = await givenArticles(app, [{ title: 'One' }, { title: 'Two' }, { title: 'Three' }]);
  const id = await app.digest({ articleIds: ids.slice(0, 2) });
  return {
    ...app,
    id,
    ids,
    colleague: await app.signInAs('MODERATOR'),
    read: async (client: Client): Promise<string[]> =>
      (await client.ask(`{ digest(id: ${id}) { entries { annotation } } }`)).digest.entries.map(
        ({ annotation }) => annotation,
      ),
    note: (client: Client, articleId: string, text: string | null, rest = '') =>
      outcome(
        client,
        `annotateDigestEntry(digestId: ${id}, articleId: ${articleId}, annotation: ${JSON.stringify(text)} ${rest})`,
      ),
    list: (client: Client, articleIds: string[]) =>
      outcome(client, `updateDigest(id: ${id}, input: { articleIds: [${articleIds.join()}] })`),
  };
}

test("a colleague's annotation is replaced, cleared or dropped only by somebody who has read it", async () => {
  const app = await withDigest();
  const { moderator, colleague } = app;
  const [one, two] = app.ids;
  expect(await app.note(moderator, one, 'Draft')).toBe('DONE');
  expect(await app.note(moderator, one, 'Mine')).toBe('DONE');
  expect(await app.note(colleague, two, 'Theirs')).toBe('DONE');
  const refusal = await colleague.refused(
    `mutation { annotateDigestEntry(digestId: ${app.id}, articleId: ${one}, annotation: "Other") { id } }`,
  );
  expect(refusal).toEqual({ code: 'CONFLICT', message: expect.stringContaining('"Mine"') });
  expect(await app.note(colleague, one, null)).toBe('CONFLICT');
  expect(await app.list(colleague, [two])).toBe('CONFLICT');
  expect(await app.read(colleague)).toEqual(['Mine', 'Theirs']);

  expect(await app.note(colleague, one, 'Other', 'version: 1')).toBe('CONFLICT');
  expect(await app.note(colleague, one, 'Ours')).toBe('DONE');
  expect(await app.note(moderator, one, 'Mine again')).toBe('CONFLICT');
  expect(await app.read(moderator)).toEqual(['Ours', 'Theirs']);
});

test('an annotation that nobody can read does not hold up changes to its digest', async () => {
  const app = await withDigest();
  const [one, two, three] = app.ids;
  const withdrawn = await app.publish(app.colleague);
  await app.list(app.colleague, [one, two, withdrawn]);
  await app.note(app.colleague, withdrawn, 'Ours');
  await app.colleague.ask(step('trashArticle', withdrawn));
  expect(await app.read(app.moderator)).toHaveLength(2);
  expect(await app.list(app.moderator, [three, two, one])).toBe('DONE');
});

test('a public issue holds its digest as it was read, and can be made again after a correction', async () => {
  const app = await withDigest();
  const make = (rest: string) => `createPeriodical(input: { digestId: ${app.id}, ${rest} })`;
  const issue = async () =>
    (await app.moderator.ask(`mutation { made: ${make('public: true')} { id } }`)).made.id;
  await app.read(app.moderator);
  await app.note(app.colleague, app.ids[0], 'Unread');
  expect(await outcome(app.moderator, make('public: true'))).toBe('CONFLICT');
  expect(await outcome(app.moderator, make('public: false'))).toBe('DONE');
  await app.read(app.moderator);
  expect(await outcome(app.moderator, make('digestVersion: 1'))).toBe('CONFLICT');
  const first = await issue();
  await app.note(app.moderator, app.ids[0], 'Corrected');
  expect(await issue()).not.toBe(first);
});

test('of two annotations sent at once, one is refused', async () => {
  const app = await withDigest();
  const outcomes = await Promise.all([
    app.note(app.moderator, app.ids[0], 'Mine'),
    app.note(app.colleague, app.ids[0], 'Theirs'),
  ]);
  expect(outcomes.sort()).toEqual(['CONFLICT', 'DONE']);
});

test('a digest is sent, and its articles replaced, only as it was read', async () => {
  const app = await withDigest();
  const { moderator, colleague } = app;
  const [one, two, three] = app.ids;
  const send = (rest = '') =>
    outcome(moderator, `sendDigest(digestId: ${app.id}, audience: { allSubscribers: true } ${rest})`, '');
  await app.read(moderator);
  await app.note(colleague, one, 'Unread');
  expect(await app.list(moderator, [two, one])).toBe('DONE');
  expect(await send()).toBe('CONFLICT');
  await app.read(moderator);
  expect(await app.list(colleague, [two, one, three])).toBe('DONE');
  expect(await app.list(moderator, [one, two])).toBe('CONFLICT');

  expect(await app.read(moderator)).toHaveLength(3);
  await app.note(moderator, two, 'My own');
  expect([await send('version: 1'), await send()]).toEqual(['CONFLICT', 'DONE']);
});

test('a previewed distribution is applied as it was shown, or not at all', async () => {
  const app = await withDigest();
  const author = await app.signInAs('AUTHOR');
  const apply = (digestIds: string[]) => {
    const offers = digestIds.map((id) => `{ digestId: ${id}, authorId: ${author.id} }`);
    return outcome(app.moderator, `distributeDigests(previewed: [${offers.join()}])`);
  };
  const later = await app.digest({ articleIds: [app.ids[2]] });
  expect([await apply([app.id]), await apply([app.id, later])]).toEqual(['CONFLICT', 'DONE']);
});
