import fc from 'fast-check';
import { expect, test } from 'vitest';
import { completePublication, normalizeDoi } from '../../src/sources/index.js';

const complete = (raw) => completePublication(raw, 'https://example.org/feed');

test('links are absolute http(s) addresses or null', () => {
  const enclosures = [{ url: 'a.mp3', size: -1 }, { url: '/a.mp3' }, { url: 'file:///a' }];
  expect(complete({ url: '/a', imageUrl: 'javascript:x()', enclosures })).toMatchObject({
    url: 'https://example.org/a',
    imageUrl: null,
    enclosures: [{ url: 'https://example.org/a.mp3', type: null, size: null }],
  });
});

test('no string keeps a control character or half a surrogate pair', () => {
  expect(
    complete({ title: 'a\0b\ud800 \n😀', html: 'c&#1;\x18d', authors: ['E\0', '\0', 'F'] }),
  ).toMatchObject({
    title: 'ab 😀',
    text: 'cd',
    byline: 'E, F',
  });
});

test.each(['0001-01-01T00:00Z', '+099999-01-01T00:00Z', '1970-01-01T00:00Z', 'never'])(
  '%s is no date',
  (date) => {
    expect(complete({ publishedAt: new Date(date) })).toMatchObject({
      publishedAt: null,
      datePrecision: null,
    });
  },
);

test('languages are reduced to their ISO 639 code', () => {
  const declared = ['en-GB', 'uk_UA', 'ua', 'hin', 'German', 'und', '??'];
  expect(declared.map((language) => complete({ language }).language)).toEqual([
    'en',
    'uk',
    'uk',
    'hi',
    'de',
    null,
    null,
  ]);
});

test('a DOI has one spelling', () => {
  for (const doi of ['10.5555/Ab', 'DOI: 10.5555/ab', 'https://dx.doi.org/10.5555%2FAB']) {
    expect(normalizeDoi(doi)).toBe('10.5555/ab');
  }
  expect(normalizeDoi('10.1.1.42.7')).toBeNull();
});

test('values of any type give a publication', () => {
  const fields = Object.fromEntries(Object.keys(complete({})).map((field) => [field, fc.jsonValue()]));
  fc.assert(
    fc.property(fc.record(fields), (raw) => typeof complete(raw).title === 'string'),
    { seed: 1 },
  );
});
