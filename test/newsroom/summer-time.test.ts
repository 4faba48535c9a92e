import fc from 'fast-check';
import { createTask } from 'node-cron';
import { expect, test } from 'vitest';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { nextRunOf } from '../../src/platform/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { prose, startNewsroom } from '../support/newsroom.js';

const setClock = (time: string) => advanceClock(Date.parse(time) - Date.now());
const iso = (time: string) => new Date(time).toISOString();

test.each([
  [
    'a skipped hour',
    '30 3 * * 0',
    'Europe/Kyiv',
    '2027-03-27T12:00Z',
    '2027-03-28T01:30Z',
    '2027-04-04T00:30Z',
  ],
  [
    'an hour that is skipped every year',
    '30 3 * 3 0L',
    'Europe/Kyiv',
    '2027-03-27T12:00Z',
    '2027-03-28T01:30Z',
    '2028-03-26T01:30Z',
  ],
  [
    'a skipped hour and the next',
    '0 2,3 * * *',
    'America/New_York',
    '2027-03-13T12:00Z',
    '2027-03-14T07:00Z',
    '2027-03-15T06:00Z',
  ],
  [
    'the skipped end of a day',
    '30 23 * * 6',
    'America/Nuuk',
    '2027-03-28T01:10Z',
    '2027-03-28T01:30Z',
    '2027-04-04T00:30Z',
  ],
  [
    'a repeated hour',
    '30 3 * * *',
    'Europe/Kyiv',
    '2027-10-30T12:00Z',
    '2027-10-31T00:30Z',
    '2027-11-01T01:30Z',
  ],
  ['every hour', '30 * * * *', 'Europe/Kyiv', '2027-10-31T00:00Z', '2027-10-31T00:30Z', '2027-10-31T01:30Z'],
])('a plan set in %s runs once at each of its times', async (_, schedule, timeZone, now, first, second) => {
  setClock(now);
  const app = await startNewsroom();
  const { createDigestPlan } = await app.moderator.ask(`mutation {
    createDigestPlan(input: { title: "Early", schedule: "${schedule}", timeZone: "${timeZone}" }) { nextRunAt } }`);
  expect(createDigestPlan.nextRunAt).toBe(iso(first));

  await givenArticles(app, [{ text: prose('dawn') }]);
  setClock(first);
  await runDueDigestPlans(app.ctx);
  const moderator = await app.signInAs('MODERATOR');
  expect(await moderator.ask('{ digests { totalCount } digestPlans { nextRunAt } }')).toEqual({
    digests: { totalCount: 1 },
    digestPlans: [{ nextRunAt: iso(second) }],
  });
});

test('a weekly subscription keeps its week when summer time skips its hour', async () => {
  setClock('2027-03-26T12:00Z');
  const app = await startNewsroom();
  const reader = await app.signInAs('READER');
  const { subscribe } = await reader.ask(`mutation { subscribe(input: {
    interest: {}, frequency: WEEKLY, weekday: 6, hour: 23, timeZone: "America/Nuuk" }) { nextMailAt } }`);
  expect(subscribe.nextMailAt).toBe(iso('2027-03-28T01:00Z'));
});

test('where there is no summer time, a schedule means what it means to node-cron', () => {
  const cron = fc.tuple(
    fc.constantFrom('', '0', '*/20', '50-10'),
    fc.constantFrom('*', '7', '*/15', '45,5'),
    fc.constantFrom('*', '0', '23', '22-2'),
    fc.constantFrom('*', '?', '13', 'L', 'L-2', '15W', '1-7'),
    fc.constantFrom('*', 'jan', '2,8'),
    fc.constantFrom('*', '7', 'mon-fri', '5L', '1#1'),
  );
  const zones = fc.constantFrom('UTC', 'Asia/Kathmandu', 'Pacific/Honolulu', 'Pacific/Kiritimati');
  fc.assert(
    fc.property(cron, zones, (fields, timezone) => {
      // A day of the month together with a weekday may never come.
      fc.pre(['*', '?', '1-7'].includes(fields[3]) ? fields[5] !== '5L' : fields[5] === '*');
      const schedule = fields.join(' ').trim();
      const task = createTask(schedule, () => undefined, { timezone });
      const [first, second] = task.getNextRuns(2);
      void task.destroy();
      expect(nextRunOf(schedule, timezone, first)).toEqual(second);
    }),
    { seed: 14, numRuns: 200 },
  );
  expect(() => nextRunOf('0 0 1 * 1#2')).toThrow(/never comes round/);
});
