import { expect, test } from 'vitest';
import { readDocument } from '../../../src/index.js';

async function read(adapter, reply) {
  const bytes = Buffer.from(typeof reply === 'string' ? reply : JSON.stringify(reply));
  return (await readDocument(bytes, { url: 'https://example.org/', adapter })).items;
}

test.each([
  ['<jats:title>Abstract</jats:title><jats:p>Silt <jats:italic>moves</jats:italic>.</jats:p>', 'Silt moves.'],
  ['<jats:sec><jats:title>Aim</jats:title><jats:p>To see.</jats:p></jats:sec>', 'Aim\n\nTo see.'],
  ['<p><b>Abstract</b>: Silt moves.</p>', 'Silt moves.'],
  ['ABSTRACT Silt moves.', 'Silt moves.'],
  ['Abstract algebra is old.', 'Abstract algebra is old.'],
  ['Abstracts are short.', 'Abstracts are short.'],
  ['Summary-level data help.', 'Summary-level data help.'],
  ['&lt;p&gt;Silt &amp;amp; clay&lt;/p&gt;', 'Silt & clay'],
  ['If a<b and c>d, p < 0.05.', 'If a<b and c>d, p < 0.05.'],
  ['Of <tex-math>x_2</tex-math><mml:math> <mml:mi>x</mml:mi> <mml:mn>2</mml:mn> </mml:math>.', 'Of x2.'],
  ['<p>Safe<script>alert(1)</script></p>', 'Safe'],
])('the abstract %s is made clean', async (abstract, text) => {
  expect(await read('crossref', { message: { DOI: '10.5555/a', abstract } })).toMatchObject([{ text }]);
});

test("a Crossref work keeps an organisation's name, a bare year and the PDF that needs no token", async () => {
  const message = {
    DOI: '10.5555/A',
    title: ['On <i>silt</i> &amp; clay'],
    author: [{ given: 'Ana', family: 'Sample' }, { name: 'Sample Group' }],
    issued: { 'date-parts': [[1999]] },
    link: [{ URL: 'https://api.example.org/a.pdf' }, { URL: 'https://example.org/doi/pdf/a' }],
  };
  expect(await read('wiley', { message })).toMatchObject([
    {
      title: 'On silt & clay',
      byline: 'Ana Sample, Sample Group',
      datePrecision: 'YEAR',
      pdfUrl: 'https://example.org/doi/pdf/a',
    },
  ]);
});

test('an OpenAlex work has its abstract in order and its arXiv address', async () => {
  const work = {
    id: 'https://openalex.org/W1',
    publication_date: '2020-01-01',
    abstract_inverted_index: { on: [1], silt: [0, 2] },
    locations: [
      { landing_page_url: 'https://example.org/a' },
      { landing_page_url: 'http://arxiv.org/abs/2001.00001' },
    ],
  };
  expect(await read('openalex', work)).toMatchObject([
    { text: 'silt on silt', datePrecision: 'YEAR', url: 'http://arxiv.org/abs/2001.00001' },
  ]);
});

test("PubMed's spans of dates, groups and books are read, and a reference's DOI is not taken", async () => {
  const reply = `<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>1</PMID><Article>
    <Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate></JournalIssue></Journal>
    <Abstract><AbstractText Label="AIM">CO<sub>2</sub> &lt; 5.</AbstractText></Abstract>
    <AuthorList><Author><CollectiveName>Sample Group</CollectiveName></Author></AuthorList></Article></MedlineCitation>
    <PubmedData><ReferenceList><ArticleIdList><ArticleId IdType="doi">10.5555/other</ArticleId></ArticleIdList>
    </ReferenceList></PubmedData></PubmedArticle>
    <PubmedBookArticle><BookDocument><PMID>2</PMID><Book><BookTitle>Silt</BookTitle>
    <PubDate><Year>2001</Year><Month>04</Month></PubDate></Book></BookDocument></PubmedBookArticle></PubmedArticleSet>`;
  expect(await read('pubmed', reply)).toMatchObject([
    { publishedAt: new Date('1998-01-01'), byline: 'Sample Group', doi: null, text: 'AIM: CO2 < 5.' },
    { title: 'Silt', publishedAt: new Date('2001-04-01'), datePrecision: 'MONTH' },
  ]);
});

test("an entry of arXiv's feed is the same work as in a search", async () => {
  const reply = `<rss><channel><item><title>Silt</title><guid>oai:arXiv.org:2401.00001v3</guid>
    <description>arXiv:2401.00001v3 Announce Type: replace \nAbstract: It moves.</description></item></channel></rss>`;
  expect(await read('arxiv', reply)).toMatchObject([{ externalId: '2401.00001', text: 'It moves.' }]);
});

test("a ScienceDirect page gives the authors and abstract in its script's state", async () => {
  const node = (name, content) => ({ '#name': name, [Array.isArray(content) ? '$$' : '_']: content });
  const author = node('author', [node('given-name', 'Ana'), node('surname', 'Sample')]);
  const abstract = node('abstract', [node('section-title', 'Abstract'), node('simple-para', 'It moves.')]);
  const state = {
    authors: { content: [node('author-group', [author])] },
    abstracts: { content: [abstract] },
  };
  const page = `<html><meta name="citation_title" content="Silt">
    <script type="application/json" data-iso-key="_0">${JSON.stringify(state)}</script>`;
  expect(await read('sciencedirect', page)).toMatchObject([
    { title: 'Silt', byline: 'Ana Sample', text: 'It moves.' },
  ]);
});

test.each([
  [
    'wiley',
    '<searchRetrieveResponse><diagnostics><diagnostic><message>Bad index</message></diagnostic></diagnostics></searchRetrieveResponse>',
    /Bad index/,
  ],
  [
    'arxiv',
    '<feed><entry><id>https://arxiv.org/api/errors#a</id><summary>bad id</summary></entry></feed>',
    /bad id/,
  ],
  ['arxiv', 'Rate exceeded.', /rate limit/],
  ['pubmed', { esearchresult: { ERROR: 'Empty term' } }, /Empty term/],
  ['pubmed', '<PubmedArticleSet><PubmedArticle><MedlineCitation>', /cut short/],
  ['oai-pmh', '<OAI-PMH><error code="badVerb"/></OAI-PMH>', /badVerb/],
  ['crossref', '<html><title>502 Bad Gateway</title></html>', /unavailable.*502/],
  ['openalex', { something: 'else' }, /not a reply from OpenAlex/],
])('%s rejects an error with its cause', async (adapter, reply, cause) => {
  await expect(read(adapter, reply)).rejects.toThrow(cause);
});
