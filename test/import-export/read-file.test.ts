import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readDocument } from '../../src/index.js';
import { latexToText, textToLatex } from '../../src/sources/files/bibliographies/latex.js';
import { readFile } from '../../src/sources/files/index.js';
import { completePublication } from '../../src/sources/index.js';

/** The bytes arrive a few at a time, so that characters and line ends are split. */
async function read(content: string | Buffer, options = {}) {
  const bytes = Buffer.from(content);
  function* open() {
    for (let at = 0; at < bytes.length; at += 7) yield bytes.subarray(at, at + 7);
  }
  const rows: Record<string, unknown>[] = [];
  for await (const row of readFile({ name: 'file', open }, options)) {
    rows.push('publication' in row ? { ...row, ...completePublication(row.publication, null) } : { ...row });
  }
  return rows;
}

const TABLE = 'title,text,date\r\nCafé opens,"One, two",2024-02-01\r\n';

test.each([
  ['semicolons under a sep= line', 'sep=;\nTitle;Text;Date\nCafé opens;One, two;01.02.2024\n'],
  [
    'tabs, synonyms and a title row',
    'My list\n\nHeadline\tBody\tPublished On\n\t\t\nCafé opens\tOne, two\t1 Feb 2024',
  ],
  ['a spreadsheet day number', 'title|text|date\nCafé opens|One, two|45323'],
  ['UTF-16', iconv.encode(TABLE, 'utf16le', { addBOM: true })],
  ['Windows-1252', iconv.encode(TABLE, 'win1252')],
  ['a pasted table', `\`\`\`csv\n${TABLE}\`\`\``],
  ['JSON under a comment', '// saved\n[{"title":"Café opens","text":"One, two","date":"2024-02-01"}]'],
  ['UTF-16 with no mark', iconv.encode(TABLE, 'utf16be')],
  ['gzip', gzipSync(TABLE)],
  ['a JSON array', '[\n {\n  "Title": "Café opens", "text": "One, two", "published_at": "2024-02-01"\n }\n]'],
  ['CSL-JSON', '[{"title":"Café opens","abstract":"One, two","issued":{"date-parts":[[2024,2,1]]}}]'],
])('%s reads like a clean table', async (_, content) => {
  expect(await read(content)).toMatchObject([
    { title: 'Café opens', text: 'One, two', publishedAt: new Date('2024-02-01'), datePrecision: 'DAY' },
  ]);
});

test('Cyrillic in a Windows code page is recognised', async () => {
  const title = 'Пором знову ходить через річку після довгої зими';
  expect(await read(iconv.encode(`title,url\n${title},https://example.org/`, 'win1251'))).toMatchObject([
    { title },
  ]);
});

test('the order of day and month comes from the file, or is asked for', async () => {
  const table = 'title,date\nA,01/02/2024\n';
  expect((await read(`${table}B,12/25/2024`))[0].publishedAt).toEqual(new Date('2024-01-02'));
  expect((await read(`${table}B,25/12/2024`))[0].publishedAt).toEqual(new Date('2024-02-01'));
  expect((await read(table, { dateOrder: 'DMY' }))[0].publishedAt).toEqual(new Date('2024-02-01'));
  const asked = { line: 2, problem: expect.stringMatching(/01\/02\/2024.*--date-order/) };
  expect(await read(table)).toEqual([asked]);
  expect((await read(`${table}B,25/12/2024\nC,12/25/2024`))[0]).toEqual(asked);
});

test.each([
  ['CSV with an open quote', 'title,text\nA,"x\ny"\nB,"never closed\nC,z\n', 4],
  ['CSV whose open quote meets a later one', 'title,text\nA,x\nB,"never closed\nC,"z"\n', 3],
  ['CSV with a cell too many', 'title,text\nA,x\nB,y,z\nC,z\n', 3],
  ['JSON Lines', '{"title":"A"}\n\n{"title":\n{"title":"C"}', 3],
  ['a JSON array', '[{"title":"A"},\n7,\n{"title":"C"}]', 2],
  ['BibTeX', '@misc{a, title={A}}\n@misc{b,\n title={B\n}\n@misc{c, title="C"}', 2],
])('a bad row in %s is named by its line and spoils no other', async (_, content, line) => {
  expect(await read(content)).toMatchObject([
    { title: 'A' },
    { line, problem: expect.any(String) },
    { title: 'C' },
  ]);
});

test('a file that is not a table of articles is refused with the cause', async () => {
  await expect(read('price,amount\n1,2')).rejects.toThrow(/no header row/);
  await expect(read(gzipSync(TABLE).subarray(0, 30))).rejects.toThrow(/cut short/);
});

async function itemsOf(text: string) {
  return (await readDocument(Buffer.from(text), { url: 'https://example.org/' })).items;
}

test('a suffix that stands alone after the comma is no given name, but initials are', async () => {
  const items = await itemsOf('@article{key, title = {Rain}, author = {Jo Sample, Jr. and Example, IV}}');
  expect(items).toMatchObject([{ authors: ['Jo Sample Jr.', 'IV Example'] }]);
});

test("BibTeX keeps publishers' bare signs and turns LaTeX into letters", async () => {
  const items = await itemsOf(String.raw`Saved from a catalogue.
    @string{wl = "Water " # {Letters}}
    @Article{key, Title = {CO$_2$ \& {\"O}l in \emph{Stra\ss e} \v{C}ern\'{\i}k}, journal = wl, year = 2020, month = mar,
      author = {van der Sample, Jr., Jo and {Rain and Snow Desk} and others}, doi = {https://doi.org/10.1000/A\_b},
      abstract = {Up 5% at $3 and $4, R&D <10.}}`);
  expect(items).toMatchObject([
    {
      title: 'CO₂ & Öl in Straße Černík',
      authors: ['Jo van der Sample Jr.', 'Rain and Snow Desk'],
      venue: 'Water Letters',
      doi: '10.1000/a_b',
      publishedAt: new Date('2020-03-01'),
      datePrecision: 'MONTH',
      text: 'Up 5% at $3 and $4, R&D <10.',
    },
  ]);
});

test('text written as LaTeX reads back the same', () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab é\\{}$%&#_^~<>-`\'"') });
  fc.assert(
    fc.property(text, (value) => void expect(latexToText(textToLatex(value))).toBe(value)),
    { seed: 1, numRuns: 500 },
  );
});

test('RIS joins wrapped lines and a year with its month, and survives a missing end', async () => {
  const ris =
    '1.\nTY  - JOUR\nT1  - Tide\n tables\nAU  - Sample, Jo\nDA  - SEP 22\nPY  - 2010\nTY  - BOOK\nBT  - Two\nER  -';
  expect(await itemsOf(ris)).toMatchObject([
    { title: 'Tide tables', byline: 'Jo Sample', publishedAt: new Date('2010-09-22') },
    { title: 'Two', publishedAt: null },
  ]);
});

test('OPML keeps an address that follows unescaped quotes and tags', async () => {
  const items = await itemsOf(`<opml><head/><body><!-- <outline xmlUrl="https://example.org/old"/> -->
    <outline text="Sea"><outline text="The "Tide" & more" description="<a href="x">5" nails</a>"
      xmlUrl="https://example.org/feed?a=1&copy=2"/></outline>
    <outline title='Loose' xmlurl='feed://example.org/b'></outline></body></opml>`);
  expect(items).toMatchObject([
    { title: 'The "Tide" & more', url: 'https://example.org/feed?a=1&copy=2', tags: ['Sea'] },
    { title: 'Loose', url: 'http://example.org/b', tags: [] },
  ]);
});

test('a whole id that a spreadsheet saved with a decimal point is the same id', async () => {
  const rows = await read('id,title\n1.0,A\n1.10,B\n2401.10000,C\n');
  expect(rows.map((row) => row.externalId)).toEqual(['1', '1.10', '2401.10000']);
  expect(await read('{"externalId":"1.0","title":"A"}')).toMatchObject([{ externalId: '1.0' }]);
});

test('a long English file with one accent is read as UTF-8', async () => {
  const text = 'The ferry and the bridge are open to all of the people in the town. '.repeat(1500);
  expect(await read(`title,text\nCafé,${text}`)).toMatchObject([{ title: 'Café' }]);
  expect(await read(`title,text\nCafé,${text.slice(0, 900)}`)).toMatchObject([{ title: 'Café' }]);
});

test('a year that a publisher padded to 1 January stays a year', async () => {
  const ris = 'TY  - JOUR\nTI  - Tides\nPY  - 1926\nDA  - 1926/01/01\nER  - \n';
  expect(await read(ris)).toMatchObject([{ datePrecision: 'YEAR' }]);
  const page =
    '<html><meta name="citation_title" content="Tides"><meta name="citation_publication_date" content="1926/01/01"><p>On tides.</p>';
  const { items } = await readDocument(Buffer.from(page), { url: 'https://example.org/tides' });
  expect(items).toMatchObject([{ publishedAt: new Date('1926'), datePrecision: 'YEAR' }]);
});
