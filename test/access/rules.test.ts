import { expect, test } from 'vitest';
import { ROLES } from '../../src/accounts/index.js';
import { keyOf, until, watch } from '../support/callers.js';
import { prose, startNewsroom } from '../support/newsroom.js';
import { OPERATIONS, plainValues } from '../support/operations.js';
import { RULES } from './rules.js';

const NO_SUCH_ID = '999999';
// With no sources named, these would ask the public services.
const ARGUMENTS = {
  searchSources: { sourceIds: [NO_SUCH_ID], adapters: [] },
  scheduleSearch: { sourceIds: [NO_SUCH_ID], adapters: [] },
};

const STATED = Object.entries(RULES).flatMap(([rule, names]) =>
  names
    .trim()
    .split(/\s+/)
    .map((name) => [name, rule] as const),
);
const RULE_OF = new Map(STATED);

function expectedOf(rule: string, { role, isKey }) {
  if (rule === 'anybody') return 'let in';
  if (!role) return 'UNAUTHENTICATED';
  const fits = rule.split(', or ').some((part) => {
    const [lowest, inPerson] = part.split(' in ');
    return ROLES.indexOf(role) >= ROLES.indexOf(lowest) && !(inPerson && isKey);
  });
  return fits ? 'let in' : 'FORBIDDEN';
}

/** A caller who is told that the thing does not exist, or that the password is wrong, has been let in. */
function outcomeOf(error) {
  if (!error || /password is wrong/.test(error.message)) return 'let in';
  const { code } = error.extensions;
  const isSloppyCall = /^Variable "/.test(error.message);
  return ['NOT_FOUND', 'BAD_USER_INPUT', 'CONFLICT'].includes(code) && !isSloppyCall ? 'let in' : code;
}

async function start() {
  const app = await startNewsroom({ GLEANER_MAILS_PER_MAILBOX: '100' });
  const admin = await app.signInAs('ADMIN');
  const callers = [{ label: 'nobody', role: null, isKey: false, client: app.visitor }];
  for (const role of ROLES) {
    callers.push({ label: role, role, isKey: false, client: await app.signInAs(role) });
    callers.push({ label: `${role} key`, role, isKey: true, client: await keyOf(app, admin, role) });
  }
  return { app, callers };
}

test('every query, mutation and subscription has one stated rule', () => {
  const rules = Object.keys(RULES).join(' | ');
  const faults = [
    ...OPERATIONS.filter(({ name }) => !RULE_OF.has(name)).map(
      ({ kind, name }) =>
        `The ${kind} ${name} has no rule. In test/access/rules.ts, add the word "${name}" under one of: ${rules}`,
    ),
    ...STATED.filter(
      ([name, rule]) => RULE_OF.get(name) !== rule || !OPERATIONS.some((o) => o.name === name),
    ).map(
      ([name, rule]) =>
        `"${name}" is listed twice or is not in the schema. Take it from "${rule}" in test/access/rules.ts`,
    ),
  ];
  expect(faults, faults.join('\n')).toEqual([]);
});

test('queries and mutations let in just those whom their rule names', async () => {
  const { app, callers } = await start();
  const faults = [];
  for (const { kind, name, args, text } of OPERATIONS) {
    const rule = RULE_OF.get(name);
    if (!rule || kind === 'subscription') continue;
    const variables = { ...plainValues(args, NO_SUCH_ID), ...ARGUMENTS[name] };
    await Promise.all(
      callers.map(async (caller) => {
        const endsSession = name === 'logout' && caller.role && !caller.isKey;
        const client = endsSession ? await app.signInAs(caller.role) : caller.client;
        const [error] = (await client.send(text, variables)).errors ?? [];
        const [outcome, expected] = [outcomeOf(error), expectedOf(rule, caller)];
        if (outcome === expected) return;
        faults.push(
          `${name} (${rule}) as ${caller.label}: ${outcome}, not ${expected}. ${error?.message ?? ''}`,
        );
      }),
    );
  }
  expect(faults).toEqual([]);
}, 120_000);

test('so do subscriptions', async () => {
  const { app, callers } = await start();
  const tries = OPERATIONS.filter(({ kind, name }) => kind === 'subscription' && RULE_OF.has(name)).flatMap(
    ({ name, text }) =>
      callers.map((caller) => ({
        label: `${name} as ${caller.label}`,
        expected: expectedOf(RULE_OF.get(name)!, caller),
        seen: watch(app.origin, text, caller.client.token),
      })),
  );
  // The protocol does not confirm a subscription, so articles are published until each is heard or refused.
  const author = callers.find(({ label }) => label === 'AUTHOR')!.client;
  // An author hears of their own work, and a key has none.
  const deaf = ['newsroomEvent as AUTHOR key'];
  let round = 0;
  await until(async () => {
    await app.publish(author, { html: `<p>${prose(`round${round++}x`)}</p>` });
    await app.drainJobs();
    for (const { label, expected, seen } of tries) {
      const isOpen = seen.data.length > 0 || deaf.includes(label);
      expect(seen.end ?? (isOpen ? 'let in' : 'silent'), label).toBe(expected);
    }
  });
});
