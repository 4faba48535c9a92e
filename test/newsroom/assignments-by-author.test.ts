import { expect, test } from 'vitest';
import { startNewsroom } from '../support/newsroom.js';

const LIST = 'query ($authorId: ID) { assignments(authorId: $authorId) { nodes { id } } }';

test('a moderator lists one author’s assignments, and an author never another’s', async () => {
  const app = await startNewsroom();
  const [one, other] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const id = await app.assign(await app.digest(), one.id);
  const otherId = await app.assign(await app.digest(), other.id);

  expect((await app.moderator.ask(LIST, { authorId: one.id })).assignments.nodes).toEqual([{ id }]);
  expect((await other.ask(LIST, { authorId: one.id })).assignments.nodes).toEqual([{ id: otherId }]);
  expect((await app.moderator.refused(LIST, { authorId: 'x' })).code).toBe('BAD_USER_INPUT');
});
