import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDocument } from '../../src/sources/read-document.js';

const LAYOUTS = [
  (url, headline, brief) =>
    `<div><img src="${url}.png"><h3><a href="${url}">${headline}</a></h3><p>${brief}</p></div>`,
  (url, headline, brief) =>
    `<h2><a href="${url}">${headline}</a></h2><img src="data:," data-src="${url}.png"><p>${brief}</p>`,
  (url, headline, brief) => `<a href="${url}"><img src="${url}.png"><h3>${headline}</h3><p>${brief}</p></a>`,
  (url, headline, brief) =>
    `<a href="${url}"><img src="${url}.png"><div>${headline}</div><div>${brief}</div></a>`,
  (url, headline, brief) => `<li><img src="${url}.png"><a href="${url}">${headline}</a> — ${brief}</li>`,
  (url, headline, brief) =>
    `<article><header><img src="${url}.png"><h2><a href="/city">Місто</a> <a href="${url}">${headline}</a>
     <a href="https://example.net${new URL(url).pathname}">(example.net)</a></h2></header><p>${brief}</p></article>`,
];

test('each teaser gets its own brief and picture, whatever its layout and however deeply it is wrapped', async () => {
  const cases = [fc.constantFrom(...LAYOUTS), fc.integer({ min: 2, max: 12 }), fc.nat(6)] as const;
  const property = fc.asyncProperty(...cases, async (layout, length, wrappers) => {
    const expected = Array.from({ length }, (_, at) => {
      const url = `https://example.org/${at}`;
      return {
        url,
        title: `Sample headline of story ${at}`,
        text: `What story ${at} is about, in brief.`,
        imageUrl: `${url}.png`,
      };
    });
    const teasers = expected.map(({ url, title, text }) => layout(url, title, text)).join('');
    const html = `<html><nav><a href="/all">All the sections of this site</a></nav>${'<div>'.repeat(wrappers)}${teasers}`;
    const { items } = await readDocument(Buffer.from(html), {
      url: 'https://example.org/',
      adapter: 'crawler',
    });
    expect(items).toMatchObject(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
