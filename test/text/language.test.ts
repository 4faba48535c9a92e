import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyseText, fingerprintsOf, summarize } from '../../src/text/analysis/index.js';
import { detectLanguage, splitSentences, tokenize } from '../../src/text/language/index.js';
import { NO_SETTINGS } from './settings.js';

const SEEDED = { seed: 5, numRuns: 200 };
/** The fingerprints of a body of plain words. */
const indexed = (words: number[]) =>
  fingerprintsOf({ title: new Int32Array(), body: Int32Array.from(words, (word) => (word << 3) | 1) });
const piece = fc.constantFrom(
  'The',
  'farm',
  'U.S.',
  'м’ята',
  'ज़मीन',
  '東京',
  '3.5',
  ' ',
  ' ',
  '. ',
  '। ',
  '\n',
  ' - ',
  '-',
  '“',
);
const anyText = fc
  .array(fc.oneof(piece, piece, fc.string({ unit: 'binary', maxLength: 3 })), { size: 'large' })
  .map((pieces) => pieces.join(''));

test.each([
  'election Elections election’s',
  'café cafe ｃａｆｅ',
  'US U.S.',
  'енергія енергії енергією',
  'Київ Києва Києві',
  'школа шкіл школами шко́ли',
  "м’ята м'яти мʼятою",
  'ринок ринку ринків',
  'कंपनी कंपनियों कम्पनियाँ',
  'ज़मीन जमीन ज़मीनों',
  '2024 २०२४',
])('%s share a stem', (forms) => {
  const stems = tokenize(forms).map((token) => token.stem);
  expect(stems).toEqual(forms.split(' ').map(() => stems[0]));
});

test.each([
  [['Dr. Sample of the U.S. Navy paid 3.50 for it.', '“Why?”', 'Nobody knows.']],
  [['Школа на вул. Садовій відкрилася.', 'Учні раді!']],
  [['बारिश हुई।', 'डॉ. शर्मा आए।']],
])('%j are told apart', (sentences) => {
  const text = sentences.join(' ');
  expect(splitSentences(text, tokenize(text)).map(({ start, end }) => text.slice(start, end))).toEqual(
    sentences,
  );
});

test.each([
  ['Markets rally', null, 'en'],
  [
    'Samplex Unveils Quantum Processor, Promises Faster Video Games Despite Delays Across Europe, Asia',
    null,
    'en',
  ],
  [
    'Governo aprova nova lei para reduzir impostos sobre energia solar em todo o país ainda este ano',
    null,
    'pt',
  ],
  ['Regierung plant Reform', 'de', 'de'],
  ['Уряд ухвалив бюджет', 'en', 'uk'],
  [
    'Правительство утвердило новый бюджет, и теперь все школы этого города получат деньги на ремонт своих зданий',
    'uk',
    'ru',
  ],
  [
    'Le conseil de la ville a décidé de construire une nouvelle école dans le quartier de la gare cette année',
    'en',
    'fr',
  ],
  ['東京は日本の首都です。大阪はとても大きい町です。', null, 'ja'],
  ['2024', null, null],
])('"%s", declared as %s, is %s', (text, declared, language) => {
  expect(detectLanguage(tokenize(text), declared)).toBe(language);
});

test('tokens point at their text in order, and each lies in exactly one sentence', () => {
  fc.assert(
    fc.property(anyText, (text) => {
      const tokens = tokenize(text);
      const sentences = splitSentences(text, tokens);
      expect(tokens.map(({ start, end }) => text.slice(start, end))).toEqual(
        tokens.map((token) => token.text),
      );
      expect(tokens.every(({ start }, index) => start >= (tokens[index - 1]?.end ?? 0))).toBe(true);
      expect(sentences.flatMap((sentence) => sentence.tokens)).toEqual(tokens);
      expect(sentences.every((s) => s.start <= s.tokens[0]!.start && s.end >= s.tokens.at(-1)!.end)).toBe(
        true,
      );
    }),
    SEEDED,
  );
});

test('a summary keeps to its length, and keywords are spelt as in the text', () => {
  fc.assert(
    fc.property(anyText, fc.integer({ min: 1, max: 40 }), (text, maxWords) => {
      const summary = summarize([text], maxWords);
      expect(summary.split(/\s+/).length).toBeLessThanOrEqual(maxWords);
      expect(summary === '').toBe(tokenize(text).length === 0);
      const { keywordCandidates } = analyseText({ title: '', text, language: null }, NO_SETTINGS);
      expect(keywordCandidates.filter((keyword) => !text.includes(keyword.text))).toEqual([]);
    }),
    SEEDED,
  );
});

test('two texts that share sixteen words in a row share a fingerprint', () => {
  const words = fc.array(fc.integer(), { maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(
      fc.array(fc.integer(), { minLength: 16, maxLength: 16 }),
      words,
      words,
      words,
      (passage, a, b, c) => {
        const one = new Set(indexed([...a, ...passage, ...b]));
        expect(indexed([...c, ...passage]).some((hash) => one.has(hash))).toBe(true);
      },
    ),
    SEEDED,
  );
});

test('spellings that differ by keyboard or habit are one word, and a bar is a danda', () => {
  for (const pair of ['мiсто місто', 'м′ята м’ята', 'गये गए', 'नयी नई']) {
    const [one, other] = tokenize(pair);
    expect(one!.norm).toBe(other!.norm);
  }
  const text = 'बारिश हुई | नदी बढ़ी';
  expect(splitSentences(text, tokenize(text))).toHaveLength(2);
});

test('Hindi sentences end at a full stop with no space after it, but not at initials', () => {
  const sentences = ['मुक़ाबला तीन घंटे चला.', 'अब पी. वी. सिंधु और डॉ.शर्मा बी.बी.सी.से मिलेंगे.', 'वे खुश हैं.'];
  const text = sentences.join('');
  expect(splitSentences(text, tokenize(text)).map(({ start, end }) => text.slice(start, end))).toEqual(
    sentences,
  );
});

test('a summary leaves out the dateline', () => {
  const lead = 'The harbour bridge reopened on Monday.';
  expect(summarize([`SAMPLETON, Ohio (Wire) - ${lead}`], 20)).toBe(lead);
  const aside = 'The ferry line (founded in May) - Ohio has no other - closed today.';
  expect(summarize([aside], 20)).toBe(aside);
});
