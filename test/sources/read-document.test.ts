import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readDocument, SourceError } from '../../src/index.js';

const SITE = 'https://example.org';
const read = (source, options = {}) =>
  readDocument(Buffer.from(source), { url: `${SITE}/feeds/all`, ...options });
const first = async (source, options) => (await read(source, options)).items[0];
const rss = (item, channel = '') =>
  `<rss xmlns:d="http://purl.org/dc/elements/1.1/" xmlns:a="http://www.w3.org/2005/Atom"
    xmlns:m="http://search.yahoo.com/mrss/"><channel><title>Mill</title>${channel}<item>${item}</item></channel></rss>`;
const atom = (entry, feed = '') =>
  `<feed xmlns="http://www.w3.org/2005/Atom">${feed}<entry>${entry}</entry></feed>`;

describe('titles', () => {
  test.each([
    [rss('<title>Q&A: tea & cake&hellip;</title>'), 'Q&A: tea & cake…'],
    [rss('<title>The &lt;table&gt; tag</title>'), 'The <table> tag'],
    [rss('<title>Under <5 kg</title><link>/a</link>'), 'Under <5 kg'],
    [atom('<title><![CDATA[<5 kg]]></title>'), '<5 kg'],
    [rss('<title>1 < 2</title>'), '1 < 2'],
    [rss('<title>&lt;i&gt;Oak&lt;/i&gt; &amp;amp; ash</title>'), 'Oak & ash'],
    [rss('<title>Oak\x08\0 tree</title>'), 'Oak tree'],
    [rss('<m:title>Photo</m:title><title>Oak</title>'), 'Oak'],
    [atom('<title>&lt;b&gt;Oak&lt;/b&gt;</title>'), '<b>Oak</b>'],
    [atom('<title type="html"><![CDATA[<b>Oak</b>&#8217;s]]></title>'), 'Oak’s'],
    [atom('<title type="xhtml"><div>Oak <b>and</b> ash</div></title>'), 'Oak and ash'],
    [atom(`<title type="text/html" mode="base64">${btoa('<b>Oak</b>')}</title>`), 'Oak'],
    [`<!DOCTYPE rss [<!ENTITY tree "Oak">]>${rss('<title>&tree;</title>')}`, 'Oak'],
    [`<br /><b>Warning</b>: low memory${rss('<title>Oak</title>')}`, 'Oak'],
  ])('case %# gives the title as a reader should see it', async (source, title) => {
    expect((await first(source)).title).toBe(title);
  });
});

test.each([1, 100])('text and CDATA of %i words are read alike, wherever they stand', async (count) => {
  const words = 'дуб '.repeat(count);
  const description = `${words}&amp; <![CDATA[${words}<b>a[0]</b>]]]><![CDATA[> ${words}]]>end`;
  const title = `<![CDATA[${words}]]>`;
  const source = `\ufeff${rss(`<description>${description}</description><title>${title}</title><link>/oak</link>`)}`;
  expect(await first(source, { contentType: 'text/xml; charset=utf-8' })).toMatchObject({
    title: words.trim(),
    text: `${words}& ${words}a[0]]> ${words}end`,
    url: `${SITE}/oak`,
  });
});

describe('links', () => {
  test.each([
    ['a relative link', rss('<link>\n ../oak </link>'), `${SITE}/oak`],
    ['a query that looks like entities', rss('<link>/?a=1&reg=2&para=3</link>'), `${SITE}/?a=1&reg=2&para=3`],
    ['a related link beside it', rss('<a:link rel="related" href="/b"/><link>/a</link>'), `${SITE}/a`],
    ['xml:base', atom('<link xml:base="/2024/" href="oak"/>'), `${SITE}/2024/oak`],
    ['a permalink guid', rss(`<guid>${SITE}/oak</guid>`), `${SITE}/oak`],
    ['only an enclosure', rss('<guid>7</guid><enclosure url="/7.ogg"/>'), `${SITE}/7.ogg`],
    ['only an opaque guid', rss('<guid>7</guid>'), null],
  ])('the address is right given %s', async (_, source, url) => expect((await first(source)).url).toBe(url));
});

describe('encodings', () => {
  const declared = (encoding, title) =>
    `<?xml version="1.0" encoding="${encoding}"?>${rss(`<title>${title}</title>`)}`;

  test.each([
    ['windows-1251', 'Їжак і ґава'],
    ['windows-1252', '“5 €”'],
    ['shift_jis', '森'],
    ['cp437', 'Ç░'],
    ['MacCyrillic', 'Дуб'],
    ['utf-16le', 'वन'],
    ['utf-16be', 'वन'],
    ['utf-32le', 'वन'],
    ['utf-32be', 'वन'],
  ])('%s is decoded once, with or without a header', async (encoding, title) => {
    const bytes = iconv.encode(declared(encoding, title), encoding);
    expect((await first(bytes)).title).toBe(title);
    expect((await first(bytes, { contentType: `text/xml; charset=${encoding}` })).title).toBe(title);
  });

  test('a byte order mark beats the header, which beats the declaration', async () => {
    const source = declared('koi8-r', 'Дуб');
    expect((await first(source, { contentType: 'text/xml; charset=utf-8' })).title).toBe('Дуб');
    expect((await first(`\ufeff${source}`, { contentType: 'text/xml; charset=cp437' })).title).toBe('Дуб');
  });

  test('an unknown charset in the header leaves the declaration in force', async () => {
    const bytes = iconv.encode(`\n${declared('koi8-r', 'Дуб')}`, 'koi8-r');
    expect((await first(bytes, { contentType: 'text/xml; charset=none' })).title).toBe('Дуб');
  });
});

test('prefixed XHTML keeps its order and its links', async () => {
  const content =
    '<x:div xmlns:x="http://www.w3.org/1999/xhtml">An <x:a href="/oak">oak</x:a><x:br/>&lt;3</x:div>';
  expect((await first(atom(`<content type="xhtml">${content}</content>`))).html).toBe(
    `<div>An <a href="${SITE}/oak">oak</a><br>&lt;3</div>`,
  );
});

test('media, tags and the language are kept, and the language settles the zone', async () => {
  const item = `<pubDate>1 Aug 2024 12:00 IST</pubDate><category>Trees</category><d:subject>Soil</d:subject>
    <enclosure url="/a.mp3" type="audio/mpeg" length="12"/>
    <m:group><m:thumbnail url="/a.jpg"/><m:description>Roots.</m:description></m:group>`;
  expect(await first(rss(item, '<language>en-IE</language>'))).toMatchObject({
    publishedAt: new Date('2024-08-01T11:00Z'),
    tags: ['Trees', 'Soil'],
    language: 'en',
    imageUrl: `${SITE}/a.jpg`,
    text: 'Roots.',
    enclosures: [{ url: `${SITE}/a.mp3`, type: 'audio/mpeg', size: 12 }],
  });
});

test.each([
  [rss('<author>desk@example.org (News Desk)</author>'), ['News Desk']],
  [rss('<author>News Desk <desk@example.org></author>'), ['News Desk']],
  [
    rss('<d:creator>Sample, Ana</d:creator><d:creator>Example, Bo</d:creator>'),
    ['Sample, Ana', 'Example, Bo'],
  ],
  [atom('', '<author><name>News Desk</name></author>'), ['News Desk']],
])('authors are names without addresses (case %#)', async (source, authors) => {
  expect((await first(source)).authors).toEqual(authors);
});

test('RSS 1.0 items, repeats included, come in document order', async () => {
  const items = ['a', 'b', 'a']
    .map((id) => `<item rdf:about="${SITE}/${id}"><title>${id}</title></item>`)
    .join('');
  const feed = await read(
    `<rdf:RDF xmlns="http://purl.org/rss/1.0/"><channel><title>Mill</title></channel>${items}</rdf:RDF>`,
  );
  expect(feed).toMatchObject({
    title: 'Mill',
    items: [{ url: `${SITE}/a` }, { title: 'b' }, { title: 'a' }],
  });
});

test("a journal's details are read from the lines of its description", async () => {
  const lines =
    '<p>Publication date: June 2025</p><p><b>Source:</b> Roots, Volume 2</p><p>Author(s): A One, B Two</p>';
  expect(await first(rss(`<description><![CDATA[${lines}]]></description>`))).toMatchObject({
    publishedAt: new Date('2025-06-01'),
    datePrecision: 'MONTH',
    venue: 'Roots',
    authors: ['A One', 'B Two'],
  });
});

test("a journal's abstract, DOI, author list and pubDate are preferred", async () => {
  const item = `<d:date>2024-01-01T01:00Z</d:date><pubDate>1 Jan 2024 13:00 GMT</pubDate><guid>10.5555/R.1</guid>
    <description>Issue 2</description><d:description>Roots grow.</d:description><d:creator>A One,\nB Two</d:creator>`;
  expect(await first(rss(item))).toMatchObject({
    publishedAt: new Date('2024-01-01T13:00Z'),
    doi: '10.5555/r.1',
    text: 'Roots grow.',
    authors: ['A One', 'B Two'],
  });
});

test('JSON Feed authors come from either version or from the feed, and its text stays text', async () => {
  const items = [{ id: 1, authors: [{ name: 'A' }, {}], content_text: '<i>' }, { author: { name: 'B' } }, {}];
  const feed = { version: 'https://jsonfeed.org/version/1.1', authors: [{ name: 'Desk' }], items };
  expect((await read(JSON.stringify(feed))).items).toMatchObject([
    { externalId: '1', byline: 'A', html: '<p>&lt;i&gt;</p>' },
    { byline: 'B' },
    { byline: 'Desk' },
  ]);
});

test('a page gives its one article, whose charset may be declared late', async () => {
  const page = `<html lang=uk><!--${' '.repeat(2000)}--><meta charset=windows-1251><meta name=author content=Desk>
    <nav>Menu</nav><article><h1>Дуб</h1><p>Росте.</p><aside>More</aside></article>`;
  expect((await read(iconv.encode(page, 'windows-1251'))).items).toMatchObject([
    { title: 'Дуб', byline: 'Desk', language: 'uk', text: 'Росте.' },
  ]);
});

describe('broken documents', () => {
  test.each([
    [' \n', /empty/],
    ['{"error": 1}', /JSON, but not a JSON Feed/],
    ['{"items": [', /not valid JSON/],
    ['<rss><channel><item><title>Oa', /cut short/],
    ['<opml><body/></opml>', /XML, but not a feed/],
    ['<!doctype html><p>Sign in', /HTML page, not a feed/],
    ['Forbidden', /neither XML nor JSON/],
  ])('%j is refused with its cause', (source, cause) =>
    expect(read(source, { adapter: 'rss' })).rejects.toThrow(cause),
  );

  test('a feed cut short keeps its whole entries', async () => {
    const { items } = await read('<rss><channel><item><title>Oak</title></item><item><title>As');
    expect(items).toMatchObject([{ title: 'Oak' }]);
  });

  test('entities that would swell a document are refused', async () => {
    const source = `<!DOCTYPE rss [<!ENTITY a "oak">]>${rss('&a;'.repeat(100_001))}`;
    await expect(read(source)).rejects.toThrow(/own entities more than/);
  });

  test('a feed with no entries is no error', async () => {
    expect((await read('<rss><channel/></rss>')).items).toEqual([]);
  });

  test('deep nesting is flattened in a feed and refused in a page', async () => {
    const nested = `${'<div>'.repeat(50_000)}Oak`;
    expect((await first(rss(`<description>${nested}</description>`))).text).toBe('Oak');
    await expect(read(`<html>${nested}`)).rejects.toThrow(/nests more than/);
  });

  test('a damaged feed is read, or refused with a SourceError', async () => {
    const source = atom('<title type="html">a</title><link href="b"/><updated>2024-01-01T00:00Z</updated>');
    const position = fc.nat(source.length);
    await fc.assert(
      fc.asyncProperty(position, position, fc.string(), (from, to, insert) =>
        read(source.slice(0, from) + insert + source.slice(to)).then(
          ({ items }) => Array.isArray(items),
          (error) => error instanceof SourceError,
        ),
      ),
      { seed: 1, numRuns: 500 },
    );
  });
});
