import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDate } from '../../src/index.js';

test.each([
  ['Fri, 05 Jul 2024 09:00:00 PDT', '2024-07-05T16:00Z'],
  ['Fri, 05 Jul 2024 09:00:00 CEST', '2024-07-05T07:00Z'],
  ['5 Jul 24 9:00 GMT+0530 (IST)', '2024-07-05T03:30Z'],
  ['5 July 2024 09:00 ET', '2024-07-05T13:00Z'],
  ['5 July 2024 09:00 Europe/Kyiv', '2024-07-05T06:00Z'],
  ['Fri Jul 5 09:00:00 -0200 2024', '2024-07-05T11:00Z'],
  ['July 5th, 2024 at 12:30 a.m.', '2024-07-05T00:30Z'],
  ['2024-07-05 09:00:00', '2024-07-05T09:00Z'],
  ['2024-07-05T09:00:00.25-03', '2024-07-05T12:00:00.250Z'],
  ['20240705T090000Z', '2024-07-05T09:00Z'],
  ['1720170000', '2024-07-05T09:00Z'],
  ['Вт, 05 бер 2024 09:00:00 +0200', '2024-03-05T07:00Z'],
  ['5 грудня 2024 р., 09:00', '2024-12-05T09:00Z'],
  ['५ फरवरी २०२४ ०९:०० IST', '2024-02-05T03:30Z'],
  ['mar, 09 ene 2024 09:00:00 +0100', '2024-01-09T08:00Z'],
  ['Mar 5 de 2024', '2024-03-05'],
  ['Παρ, 05 Ιούλ 2024 09:00:00 EEST', '2024-07-05T06:00Z'],
  ['2024-július-05T9:00-01:00', '2024-07-05T10:00Z'],
  ['2024년 7월 5일 오후 3:00', '2024-07-05T15:00Z'],
  ['09:00 05.07.2024', '2024-07-05T09:00Z'],
  ['7/25/2024 3:00:00 PM', '2024-07-25T15:00Z'],
])('%s is %s', (written, expected) => expect(readDate(written)?.publishedAt).toEqual(new Date(expected)));

test.each([
  ['5 Jul 2024 09:00 IST', 'en-IN', '2024-07-05T03:30Z'],
  ['5 Jul 2024 09:00 IST', 'en-IE', '2024-07-05T08:00Z'],
  ['05/07/2024', 'en-US', '2024-05-07'],
  ['05/07/2024', 'fr', '2024-07-05'],
  ['5 listopada 2024', 'pl', '2024-11-05'],
  ['5 listopada 2024', 'hr', '2024-10-05'],
])('%s in %s is %s', (written, locale, expected) => {
  expect(readDate(written, locale)?.publishedAt).toEqual(new Date(expected));
});

test('a date says how much of it was given', () => {
  const precisions = ['2024', 'July 2024', '2024-07', '2024/07/05'].map(
    (text) => readDate(text).datePrecision,
  );
  expect(precisions).toEqual(['YEAR', 'MONTH', 'MONTH', 'DAY']);
});

test.each(['Episode 5', '30 Feb 2024', '05/07/2024', '0001-01-01T00:00:00Z', '09:00', 'May', '0'])(
  '%s is not taken for a date',
  (text) => expect(readDate(text)).toBeNull(),
);

test('any instant survives being written in the usual forms', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: 2 ** 31 }), (seconds) => {
      const date = new Date(seconds * 1000);
      for (const text of [date.toISOString(), date.toUTCString(), date.toString()]) {
        expect(readDate(text)?.publishedAt).toEqual(date);
      }
    }),
    { seed: 1 },
  );
});
