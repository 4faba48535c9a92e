import { buildClientSchema, getIntrospectionQuery, getNamedType, getNullableType } from 'graphql';
import { isEnumType, isInputObjectType, isLeafType, isListType, isNonNullType } from 'graphql';
import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { CREATE_DIGEST, startNewsroom } from '../support/newsroom.js';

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
const OPEN_TO_VISITORS = [
  'register',
  'verifyEmail',
  'requestPasswordReset',
  'resetPassword',
  'login',
  'recordView',
];
const OPEN_TO_READERS = [
  'clearReadingHistory',
  ...['logout', 'changePassword', 'deleteMyAccount', 'rateArticle', 'placeOrder', 'cancelOrder'],
  ...['postComment', 'editComment', 'deleteComment'],
  ...['subscribe', 'updateSubscription', 'deleteSubscription', 'setReceivesDigests'],
  ...['createTopic', 'judgeArticles', 'undoJudgments', 'deleteTopic'],
];

const AWKWARD = {
  String: ['', 'a\u0000b', 'a\ud800b'],
  ID: ['', 'abc', '\u0000', '999', '99999999999999999999'],
  Int: [-1, 0, 2 ** 31 - 1],
  Float: [-1, 0, 1e308],
  DateTime: ['0001-01-01T00:00:00+14:00', '9999-12-31T23:59:59-12:00'],
};
const PLAIN = { String: 'Plain words', ID: '1', Int: 3, Float: 1, Boolean: true, DateTime: '2999-01-01' };
const PLAIN_BY_NAME = {
  email: 'new@example.org',
  schedule: '0 6 * * *',
  adapter: 'rss',
  host: '127.0.0.1',
};

function plainValue({ name, type }) {
  const inner = getNullableType(type);
  if (isListType(inner)) return [];
  if (isInputObjectType(inner)) return plainValues(Object.values(inner.getFields()));
  return isEnumType(inner) ? inner.getValues()[0].name : (PLAIN_BY_NAME[name] ?? PLAIN[inner.name]);
}

function plainValues(inputs) {
  const required = inputs.filter(({ type }) => isNonNullType(type));
  return Object.fromEntries(required.map((input) => [input.name, plainValue(input)]));
}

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

async function operationsOf(client) {
  const schema = buildClientSchema(await client.ask(getIntrospectionQuery()));
  return [schema.getQueryType()!, schema.getMutationType()!].flatMap((root) =>
    Object.values(root.getFields()).map(({ name, args, type }) => {
      const listed = (write) => (args.length > 0 ? `(${args.map(write).join(', ')})` : '');
      const variables = listed((argument) => `$${argument.name}: ${argument.type}`);
      const call = name + listed((argument) => `${argument.name}: $${argument.name}`);
      const selection = isLeafType(getNamedType(type)) ? '' : '{ __typename }';
      return { name, args, text: `${root.name.toLowerCase()} ${variables} { ${call} ${selection} }` };
    }),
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
  for (const { name, args, text } of await operationsOf(admin)) {
    if (LEFT_OUT.includes(name)) continue;
    for (const variables of withOneAwkward(args)) {
      const { errors = [] } = await admin.send(text, variables);
      if (errors.some((error) => error.extensions.code === 'INTERNAL_SERVER_ERROR')) {
        failures.push(`${name} ${JSON.stringify(variables)}`);
      }
    }
  }
  expect(failures).toEqual([]);
}, 120_000);

test('a visitor can only sign in and view, and a reader can change only what is their own', async () => {
  const app = await startNewsroom();
  const reader = await app.signInAs('READER');
  for (const { name, args, text } of await operationsOf(reader)) {
    if (!text.startsWith('mutation') || OPEN_TO_VISITORS.includes(name)) continue;
    expect((await app.visitor.refused(text, plainValues(args))).code, name).toBe('UNAUTHENTICATED');
    if (OPEN_TO_READERS.includes(name)) continue;
    expect((await reader.refused(text, plainValues(args))).code, name).toBe('FORBIDDEN');
  }
});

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
