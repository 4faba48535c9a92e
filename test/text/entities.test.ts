import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPassage } from '../../src/text/analysis/index.js';
import { findEntities, Gazetteer, type GazetteerEntry } from '../../src/text/entities/index.js';

function mentionsIn(text: string, own: GazetteerEntry[] = []) {
  return findEntities([readPassage(text)], new Gazetteer(own)).flat();
}

test.each([
  [
    'Anna Samplova joined Samplex Holdings in Paris.',
    'PERSON Anna Samplova; ORGANIZATION Samplex Holdings; PLACE Paris',
  ],
  [
    "They heard Dr Samplova's talk at the Sample Film Festival.",
    'PERSON Samplova; EVENT Sample Film Festival',
  ],
  [
    'Олена Зразкова приїхала до Києва з ТОВ «Зразок».',
    'PERSON Олена Зразкова; PLACE Києва; ORGANIZATION ТОВ «Зразок»',
  ],
  ['राहुल शर्मा ने भारत में काम किया।', 'PERSON राहुल शर्मा; PLACE भारत'],
  ['Heavy Rain Floods Streets In Paris', 'PLACE Paris'],
  ['They told us about the turkey and what may follow.', ''],
])('names are found and typed: %s', (text, expected) => {
  expect(
    mentionsIn(text)
      .map(({ types, text }) => `${types} ${text}`)
      .join('; '),
  ).toBe(expected);
});

test.each([
  [['He left Ukraine.', 'Він живе в Україні.', 'Вони пишаються Україною.', 'वह यूक्रेन में है।']],
  [['He left Kyiv.', 'He left Kiev.', 'Він живе у Києві.', 'वह कीव में है।']],
  [
    [
      'It was on 5 March 2024.',
      'It was March 5, 2024.',
      'Це було 5 березня 2024 року.',
      'यह 5 मार्च 2024 को हुआ।',
      'Це було 05.03.2024.',
      'It was 2024-03-05.',
    ],
  ],
])('one thing has one key in every language and form: %s', (texts) => {
  const keys = texts.map((text) => mentionsIn(text).map(({ key }) => key));
  expect(keys[0]).toHaveLength(1);
  expect(keys).toEqual(texts.map(() => keys[0]));
});

test('a day that no calendar has is no date', () => {
  expect(mentionsIn('It was on 31.02.2024.')).toEqual([]);
});

test('a surname alone is the person named in full, also one from the gazetteer', () => {
  const text = 'We met Anna Samplova. Later we thanked Samplova.';
  expect(mentionsIn(text).map(({ name }) => name)).toEqual(['Anna Samplova', 'Anna Samplova']);
  const own = [{ key: 'own', names: ['Anna Samplova'], types: ['PERSON'] }];
  expect(mentionsIn(text, own).map(({ key }) => key)).toEqual(['own', 'own']);
});

test('a comma parts names unless the name is written with it', () => {
  const own = [{ key: 'own', names: ['Samplex, Inc', 'red lantern'], types: ['ORGANIZATION'] }];
  expect(mentionsIn('It was red, lantern and all, said Samplex, Inc today.', own)).toMatchObject([
    { text: 'Samplex, Inc' },
  ]);
});

test('offsets cut out the written text, in order and without overlap', () => {
  const words =
    'Anna Bank of the Dr. Paris 5 March 2024 - , . « » ’s 😀 ТОВ Олена Києві вул. суд राहुल शर्मा भारत पार्टी । US Samplex \n'.split(
      ' ',
    );
  const own = [{ key: 'own', names: ['Samplex'], types: ['NAME'] }];
  const piece = fc.tuple(fc.constantFrom(...words), fc.constantFrom(' ', ' ', ' ', '', '-'));
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const text = pieces.flat().join('');
      let position = 0;
      for (const mention of mentionsIn(text, own)) {
        expect(text.slice(mention.start, mention.end)).toBe(mention.text);
        expect(mention.start).toBeGreaterThanOrEqual(position);
        expect(mention.end).toBeGreaterThan(mention.start);
        position = mention.end;
      }
    }),
    { seed: 16, numRuns: 1500 },
  );
});
