import { getNullableType, isInputObjectType, isListType, isNonNullType } from 'graphql';
import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { CREATE_DIGEST, startNewsroom } from '../support/newsroom.js';
import { OPERATIONS, plainValues } from '../support/operations.js';

// These would reach out to an address, or end the session that the test uses.
const LEFT_OUT = [
  'previewSource',
  'searchSources',
  'scheduleSearch',
  'testProxy',
  'runSource',
  'logout',
  'changePassword',
  'deleteMyAccount',
];

const AWKWARD = {
  String: ['', 'a\u0000b', 'a\ud800b'],
  ID: ['', 'abc', '\u0000', '999', '99999999999999999999'],
  Int: [-1, 0, 2 ** 31 - 1],
  Float: [-1, 0, 1e308],
  DateTime: ['0001-01-01T00:00:00+14:00', '9999-12-31T23:59:59-12:00'],
};

function awkwardValues(type) {
  const inner = getNullableType(type);
  const nulls = isNonNullType(type) ? [] : [null];
  if (isListType(inner)) return [...nulls, [], ...awkwardValues(inner.ofType).map((item) => [item, item])];
  if (isInputObjectType(inner)) return [...nulls, ...withOneAwkward(Object.values(inner.getFields()))];
  return [...nulls, ...(AWKWARD[inner.name] ?? [])];
}

function withOneAwkward(inputs) {
  return inputs.flatMap(({ name, type }) =>
    awkwardValues(type).map((value) => ({ ...plainValues(inputs), [name]: value })),
  );
}

test('no null, empty, malformed or extreme argument causes an internal error', async () => {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  await app.draft(admin);
  await app.category('Science');
  await app.digest({ articleIds: await givenArticles(app, [{ text: 'Plain words' }]) });
  await admin.ask('mutation { createDigestPlan(input: { title: "Daily", schedule: "0 6 * * *" }) { id } }');

  const failures = [];
  for (const { kind, name, args, text } of OPERATIONS) {
    if (kind === 'subscription' || LEFT_OUT.includes(name)) continue;
    for (const variables of withOneAwkward(args)) {
      const { errors = [] } = await admin.send(text, variables);
      if (errors.some((error) => error.extensions.code === 'INTERNAL_SERVER_ERROR')) {
        failures.push(`${name} ${JSON.stringify(variables)}`);
      }
    }
  }
  expect(failures).toEqual([]);
}, 120_000);

test('a null among the changes to an account leaves that field as it is', async () => {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  const { updateUser } = await admin.ask(
    'mutation ($id: ID!, $input: UpdateUserInput!) { updateUser(id: $id, input: $input) { name role disabled } }',
    {
      id: app.moderator.id,
      input: { name: 'Night desk', email: null, password: null, role: null, disabled: null },
    },
  );
  expect(updateUser).toEqual({ name: 'Night desk', role: 'MODERATOR', disabled: false });
  expect((await app.moderator.ask('{ me { name } }')).me.name).toBe('Night desk');
});

test('a digest whose period ends before it starts is refused', async () => {
  const app = await startNewsroom();
  const input = { title: 'Backwards', filter: { from: '2027-02-01', to: '2027-01-01' } };
  expect(await app.moderator.refused(CREATE_DIGEST, { input })).toEqual({
    code: 'BAD_USER_INPUT',
    message: 'filter: "from" must not be after "to"',
  });
});
