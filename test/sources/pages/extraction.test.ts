import fc from 'fast-check';
import iconv from 'iconv-lite';
import { parse } from 'parse5';
import { describe, expect, test } from 'vitest';
import { readDocument } from '../../../src/index.js';
import { completePublication } from '../../../src/sources/index.js';
import { articleSelectorsSchema } from '../../../src/sources/pages/article-selectors.js';
import { htmlIn, readPage } from '../../../src/sources/pages/page.js';
import { readArticleIn, readArticlePage } from '../../../src/sources/pages/read-article.js';
import { stripUnread } from '../../../src/text/extraction/strip-unread.js';
import { elementsIn, rawTextIn } from '../../../src/text/extraction/tree.js';
import { findWall } from '../../../src/text/extraction/walls.js';

const url = 'https://news.example.org/local/mill';
const toDocument = (html: string) => ({ url, bytes: Buffer.from(html) });
const read = async (html: string | Buffer) => (await readDocument(Buffer.from(html), { url })).items[0]!;
const page = (body: string, head = '') =>
  `<!doctype html><html><head>${head}</head><body>${body}</body></html>`;
const paragraphs = (texts: string[]) => texts.map((text) => `<p>${text}</p>`).join('');
const jsonLd = (value: object) => `<script type="application/ld+json">${JSON.stringify(value)}</script>`;
const metaTags = (...tags: string[][]) =>
  tags.map(([name, content]) => `<meta name="${name}" content="${content}">`).join('');

const STORY = [
  'The old mill reopened on Saturday after volunteers spent three summers rebuilding its wheel and its roof.',
  'Flour will be ground twice a month, and the first sacks have been promised to the bakery across the river.',
  'The trust that owns the building hopes to pay for the remaining repairs by selling tickets for guided tours.',
];
const ARTICLE = `<article><h1>The mill turns again</h1>${paragraphs(STORY)}</article>`;
const OTHER =
  'Something quite different is said here, at such length that it could pass for a paragraph of news.';
const within = (html: string) =>
  page(
    `<article><h1>The mill turns again</h1><p>${STORY[0]}</p>${html}${paragraphs(STORY.slice(1))}</article>`,
  );

describe('the body', () => {
  test.each([
    ['menus and side matter', `<nav><a href="/">Home</a></nav>${ARTICLE}<aside><p>${OTHER}</p></aside>`],
    ['longer comments', `${ARTICLE}<div id="comments">${paragraphs(Array(30).fill(OTHER))}</div>`],
    ['a longer consent notice', `<div class="cookieBar">${paragraphs(Array(9).fill(OTHER))}</div>${ARTICLE}`],
    ['the next stories', ARTICLE + `<article><h2>Next</h2>${paragraphs([OTHER, OTHER])}</article>`.repeat(4)],
    [
      'a misleading wrapper',
      `<form><div class="sidebar-layout">${ARTICLE}</div></form><div><p>${OTHER}</p></div>`,
    ],
  ])('is found beside %s', async (_, body) => {
    expect((await read(page(body))).text).toBe(STORY.join('\n\n'));
  });

  test.each([
    ['a pointer', '<p>Read also: <a href="/b">Bridge</a> closes for a week</p>'],
    [
      'a list of links',
      '<h3>Elsewhere</h3><ul><li><a href="/a">One story</a><li><a href="/b">Another</a></ul>',
    ],
    ['hidden text', `<p style="display: none">${OTHER}</p>`],
    ['a slot’s label', '<div>Advertisement</div>'],
    ['sharing buttons', '<div class="shareBar">Tell a friend</div>'],
  ])('loses %s', async (_, html) => {
    expect((await read(within(html))).text).toBe(STORY.join('\n\n'));
  });

  test('is joined from its parts, after the summary under the headline', async () => {
    const lead = `${OTHER} ${OTHER}`;
    const parts = STORY.map((text) => `<div><div>${paragraphs([text, text, text])}</div></div>`);
    const { text } = await read(
      page(
        `<header><h1>Mill</h1><p>${lead}</p></header><div>${parts.join('<div class="ad">Buy</div>')}</div>`,
      ),
    );
    expect(text.split('\n\n')).toEqual([lead, ...STORY.flatMap((line) => [line, line, line])]);
  });

  test.each([
    '<figure><img src="/wheel.jpg"><figcaption>By <a href="/p">the keeper of the wheel</a></figcaption></figure>',
    '<figure><img src="/wheel.jpg"><figcaption>© the keeper of the wheel</figcaption></figure>',
    '<figure><picture><source srcset="/wheel.jpg 800w"><img alt=""></picture><figcaption>the keeper of the wheel</figcaption></figure>',
  ])('keeps the picture and caption of %s', async (figure) => {
    const prose =
      '<p>The mill ground wheat and rye for the whole valley until the river changed its bed.</p>';
    const { html } = await read(
      `<html><body><article><h1>The mill</h1>${prose.repeat(4)}${figure}</article>`,
    );
    expect(html).toContain('<img src="https://news.example.org/wheel.jpg"');
    expect(html).toContain('the keeper of the wheel');
  });

  test('keeps lazy images, captions, tables, lists, quotations and code', async () => {
    const { html, text, imageUrl } = await read(
      within(`<figure><img src="data:," data-src="/wheel.jpg" alt="Wheel"><figcaption>The new wheel</figcaption></figure>
        <img src="data:,"><noscript><img src="/roof.jpg"></noscript>
        <div class="wp-caption"><img src="/door.jpg"><p class="wp-caption-text">The door. Photo: Desk</p></div>
        <table><tr><th>Day<th>Sacks<tr><td><span class="date">Monday</span><td>12</table>
        <ol><li>Wheat<li>Rye</ol><blockquote>It turns.<footer>The miller</footer></blockquote>
        <pre><code>if (a &lt; b)\n  <span class="hljs-comment">// grind</span></code></pre>`),
    );
    for (const name of ['wheel', 'roof', 'door']) {
      expect(html).toContain(`src="https://news.example.org/${name}.jpg"`);
    }
    expect(html).toContain('<figcaption>The new wheel</figcaption>');
    expect(html).toContain('The door. Photo: Desk');
    expect(html).toContain('<td>Monday</td><td>12</td>');
    expect(html).toContain('<li>Rye</li>');
    for (const kept of ['The new wheel', 'The miller', 'if (a < b)\n  // grind']) {
      expect(text).toContain(kept);
    }
    expect(text).not.toContain('Photo: Desk');
    expect(imageUrl).toBe('https://news.example.org/wheel.jpg');
  });

  test.each([
    [
      'utf-8',
      'पुरानी चक्की फिर चली',
      'गाँव की पुरानी चक्की शनिवार को फिर खुल गई। लोगों ने तीन साल तक उसके पहिए और छत की मरम्मत की।',
    ],
    [
      'windows-1251',
      'Млин знову працює',
      'Старий млин відкрили в суботу після того, як волонтери три літа лагодили його колесо й дах.',
    ],
    ['gbk', '老磨坊重新转动', '老磨坊于星期六重新开放，志愿者用了三个夏天修好水轮和屋顶。'],
    ['shift_jis', '水車が再び回る', '古い水車小屋は土曜日に再開した。住民が三年かけて屋根を直した。'],
  ])('is found in %s with no telling names: %s', async (encoding, title, sentence) => {
    const teaser = `<div><div><a href="/b">${title} ${title} 2</a></div><div>${sentence} 2</div></div>`;
    const html = page(
      `<div><a href="/">${title.slice(0, 3)}</a></div><div><div><h2>${title}</h2><div>${sentence}<br><br>${sentence}</div></div><div>${teaser.repeat(5)}</div></div>`,
      `<meta charset="${encoding}"><title>${title} | 24</title>`,
    );
    expect(await read(iconv.encode(html, encoding))).toMatchObject({
      title,
      text: `${sentence}\n\n${sentence}`,
    });
  });

  test('is read as UTF-8 when the page was converted and kept its old declaration', async () => {
    expect((await read(page('<p>Млин</p>', '<meta charset="windows-1251">'))).text).toBe('Млин');
  });

  test('comes from JSON-LD when a script would fill the page', async () => {
    const head = jsonLd({ '@type': 'NewsArticle', articleBody: STORY.join('\n\n') });
    expect((await read(page('<div id="app"></div>', head))).text).toBe(STORY.join('\n\n'));
  });
});

describe('the details', () => {
  test.each([
    ['<title>Mill - open again - Valley Post</title>', '<h1>Mill – open again</h1>', 'Mill – open again'],
    ['<title>Valley Post | The mill turns again</title>', '', 'The mill turns again'],
    [
      '<title>The mill opens today - Valley Post</title>',
      '<h1>Valley Post</h1><h2>The mill opens today</h2>',
      'The mill opens today',
    ],
    ['<title>Valley Post</title>', '<h1>The mill turns again</h1>', 'The mill turns again'],
    [metaTags(['og:title', 'Mill - The Valley Post'], ['og:site_name', 'The Valley Post']), '', 'Mill'],
    [
      '<title>Mill opens - Post</title>',
      '<h1 class="logo"><a href="/">Post</a></h1><h2>Mill opens</h2>',
      'Mill opens',
    ],
  ])('the title has no site name: %s', async (head, heading, title) => {
    expect((await read(page(heading + paragraphs(STORY), head))).title).toBe(title);
  });

  test('JSON-LD references are followed, and a broken script is passed over', async () => {
    const graph = [
      { '@id': '#desk', name: 'News &amp; Views' },
      { '@id': '#photo', url: '/mill.jpg' },
      {
        '@type': ['NewsArticle'],
        headline: 'Mill',
        author: [{ '@id': '#desk' }, 'Photo Desk'],
        image: { '@id': '#photo' },
        inLanguage: 'en-GB',
        datePublished: '2024-05-04T10:00:00+02:00',
      },
    ];
    expect(
      await read(
        page(ARTICLE, `<script type="application/ld+json">{,</script>${jsonLd({ '@graph': graph })}`),
      ),
    ).toMatchObject({
      title: 'Mill',
      authors: ['News & Views', 'Photo Desk'],
      imageUrl: 'https://news.example.org/mill.jpg',
      language: 'en',
      publishedAt: new Date('2024-05-04T08:00:00Z'),
    });
  });

  test('a paper’s page gives its citation and abstract', async () => {
    const head = metaTags(
      ['citation_title', 'Mills - a survey'],
      ['citation_author', 'Sample, Zed'],
      ['citation_author', 'Ann Example'],
      ['citation_doi', 'doi:10.1234/MILL'],
      ['citation_journal_title', 'Water Power'],
      ['citation_date', '2020/09'],
      ['citation_pdf_url', '/mill.pdf'],
      ['citation_keywords', 'mills; flour, rye'],
      ['citation_abstract', OTHER],
    );
    expect(await read(page('<h1>Mills</h1><p>Download. Cite.</p>', head))).toMatchObject({
      title: 'Mills - a survey',
      authors: ['Zed Sample', 'Ann Example'],
      doi: '10.1234/mill',
      venue: 'Water Power',
      publishedAt: new Date('2020-09-01'),
      datePrecision: 'MONTH',
      pdfUrl: 'https://news.example.org/mill.pdf',
      tags: ['mills', 'flour, rye'],
      text: OTHER,
    });
  });

  test.each([
    '<p class="byline">By News Desk | 4 May 2024</p>',
    '<div>Автор: News Desk</div><div>4 травня 2024</div>',
    '<div class="byline">Words: <a href="/author/desk">News Desk</a> <time datetime="2024-05-04">Saturday</time></div>',
    '<span itemprop="author"><b itemprop="name">News Desk</b>, staff</span><meta itemprop="datePublished" content="2024-05-04">',
  ])('the byline and date are read from %s', async (line) => {
    expect(await read(page(`<h1>Mill</h1>${line}<div>${paragraphs(STORY)}</div>`))).toMatchObject({
      byline: 'News Desk',
      publishedAt: new Date('2024-05-04'),
    });
  });

  test.each([
    ['/mill', 'https://news.example.org/mill'],
    ['/', url],
    ['https://other.example.com/mill', url],
  ])('the canonical link %s gives %s', async (href, expected) => {
    expect((await read(page(ARTICLE, `<link rel="canonical" href="${href}">`))).url).toBe(expected);
  });
});

describe('selectors', () => {
  const html = page(
    `${ARTICLE}<aside><b>Own title</b><i>By Night Desk</i><u>2 March 2021</u><div class="x"><div class="x">One<s>gone</s></div></div><span class="x">Two</span></aside>`,
  );
  const readWith = (selectors: object) =>
    completePublication(readArticlePage(toDocument(html), { selectors }), url);

  test('override each field', () => {
    expect(
      readWith({ title: 'aside > b', byline: 'b + i', date: 'u', body: '.x', remove: 's' }),
    ).toMatchObject({
      title: 'Own title',
      byline: 'Night Desk',
      publishedAt: new Date('2021-03-02'),
      text: 'One\n\nTwo',
    });
  });

  test('that match nothing leave the usual rules in force', () => {
    expect(readWith({ title: '.none', body: '.none' })).toEqual(readWith({}));
  });

  test('that are malformed are refused', () => {
    expect(articleSelectorsSchema.safeParse({ body: 'div[' }).error?.message).toContain('Not a CSS selector');
  });

  test('leave the parsed page as it was', () => {
    const parsed = readPage(toDocument(html));
    const before = htmlIn(parsed.elements[0]!);
    readArticleIn(parsed, { selectors: { remove: 'p' } });
    expect(htmlIn(parsed.elements[0]!)).toBe(before);
  });
});

test.each([
  ['login', page('<h1>Members</h1><form><input type="password"></form>')],
  ['login', page(`<h1>Mill</h1><p>${STORY[0]}</p><p>Sign in to continue reading.</p>`)],
  ['consent', page('<h1>Before you continue</h1><p>We use cookies. Accept cookies to go on.</p>')],
  ['bot-check', page('<p>One second.</p>', '<title>Just a moment...</title>')],
  [null, page(`${ARTICLE}<form><input type="password"><div class="g-recaptcha"></div></form>`)],
  [null, page(`<h1>Access denied to the mill</h1>${paragraphs(STORY)}`)],
])('a wall is told from an article: %s', async (wall, html) => {
  const { title, text } = await read(html);
  expect(findWall(readPage(toDocument(html)).elements, title, text)).toBe(wall);
});

describe('awkward pages', () => {
  test('a page of 10 MB is read whole', async () => {
    const { text } = await read(page(`<p>${STORY.join(' ')}</p>`.repeat(33_000)));
    expect(text.split('\n\n')).toHaveLength(33_000);
  });

  test.each([
    ['nests more than 512', '<div>'.repeat(10_000)],
    ['more than 300000 elements', '<br>'.repeat(400_000)],
    ['larger than 20 MB', ' '.repeat(21 * 2 ** 20)],
  ])('a page past a limit is refused: %s', async (cause, body) => {
    await expect(read(page(body))).rejects.toThrow(cause);
  });

  test('a page is read when end tags make its tree deeper than the limit on open elements', async () => {
    const { text } = await read(page(`${'<form><div></form>'.repeat(500)}<p>${STORY.join(' ')}</p>`));
    expect(text).toContain(STORY[0]);
  });

  const markup = (pieces: string[]) =>
    fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(''));

  test('emptying scripts and comments changes nothing that a reader sees', () => {
    const pieces = [
      '<script>',
      '</script>',
      '<style>',
      '</style>',
      '<!-- c -->',
      '<!-->',
      '<!--<style>-->',
      '<p title="<b> <script>">',
      '<title>',
      '</title>',
      'a',
      'b',
    ];
    const seen = (html: string) => {
      const root = parse(html);
      for (const element of elementsIn(root)) {
        if (/script|style/.test(element.tagName)) element.childNodes = [];
      }
      return rawTextIn(root);
    };
    fc.assert(
      fc.property(markup(pieces), (html) => seen(stripUnread(html)) === seen(html)),
      { seed: 4, numRuns: 500 },
    );
  });

  test('any markup gives one article, with no word that the page lacks', async () => {
    const pieces = [
      '<div>',
      '</div>',
      '<p>',
      '<h1>',
      '<table>',
      '<td>',
      '<a href="/x">',
      '<figure>',
      '<img src="/i">',
      '<nav>',
      '<pre>',
      '<x-y>',
      ' flour '.repeat(20),
      ' rye ',
    ];
    await fc.assert(
      fc.asyncProperty(markup(pieces), async (html) => {
        expect((await read(page(html))).text.replace(/flour|rye|\s/g, '')).toBe('');
      }),
      { seed: 4, numRuns: 300 },
    );
  });
});
