import { commandNames } from './commands.js';
import { ROOT_FIELDS } from './documents.js';

const WAITS_ON_OTHERS = 'its time is that of other servers';
const NEEDS_MAIL = 'it needs a mailed token, and its work is a password hash as in changePassword';
const WHOLE_STORE = 'it works through the whole store';
const TIMED_APART = 'the part "backup" times it';

/** What is not timed, and why. */
export const LEFT_OUT: Record<string, string> = {
  'query searchSources': WAITS_ON_OTHERS,
  'mutation saveSearchResults': 'it needs results of searchSources, and stores them as importContent does',
  'mutation scheduleSearch': 'it adds sources as addSource does, but for services on other servers',
  'mutation testProxy': WAITS_ON_OTHERS,
  'mutation verifyEmail': NEEDS_MAIL,
  'mutation resetPassword': NEEDS_MAIL,
  'command check-adapter': 'it uses no store',
  'command worker': 'it starts as serve does, less the API',
  'command import-gazetteer': WHOLE_STORE,
  'command backup': TIMED_APART,
  'command restore': TIMED_APART,
  'command help': 'it is --help',
};

/** What the schema and the CLI offer, but was neither timed nor left out on purpose. */
export function findMissed(timed: string[]): string[] {
  const covered = new Set([...timed.map((key) => /^\w+ [\w-]+/.exec(key)?.[0]), ...Object.keys(LEFT_OUT)]);
  const offered = [
    ...Object.entries(ROOT_FIELDS).flatMap(([kind, fields]) =>
      Object.keys(fields).map((name) => `${kind} ${name}`),
    ),
    ...commandNames().map((name) => `command ${name}`),
  ];
  return offered.filter((key) => !covered.has(key));
}
