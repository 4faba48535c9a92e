import fc from 'fast-check';
import { parseFragment } from 'parse5';
import { expect, test } from 'vitest';
import { escapeHtml, textToHtml } from '../../src/text/html/escape.js';
import { sanitizeHtml } from '../../src/text/html/sanitize.js';

const BASE = 'https://example.org/news/';
const clean = (html) => sanitizeHtml(html, BASE).html;

test.each([
  ['scripts and handlers go', '<p onclick="x()">a<script>x()</script><style>p{}</style></p>', '<p>a</p>'],
  ['a script link keeps only its text', '<a href=" java&#9;script:x()">a</a>', 'a'],
  [
    'links become absolute',
    '<a href="../a?b=1&copy=2">a</a>',
    '<a href="https://example.org/a?b=1&amp;copy=2">a</a>',
  ],
  ['tracking pixels go', '<img src="/p.gif" width="1" height="1">', ''],
  [
    'a lazy image shows once',
    '<img src="data:," data-src="a.jpg"><noscript><img src="a.jpg"></noscript>',
    `<img src="${BASE}a.jpg">`,
  ],
  [
    'each candidate of a srcset is resolved',
    '<img srcset="w_1,h_2.jpg 1x,b.jpg 2x, javascript:x 3x">',
    `<img src="${BASE}w_1,h_2.jpg" srcset="${BASE}w_1,h_2.jpg 1x, ${BASE}b.jpg 2x">`,
  ],
  [
    'video gets controls',
    '<video src="a.mp4" autoplay></video>',
    `<video src="${BASE}a.mp4" controls=""></video>`,
  ],
  [
    'a player becomes a link',
    '<iframe src="v" title="Talk" allowfullscreen></iframe>',
    `<a href="${BASE}v">Talk</a>`,
  ],
  ['open tags close and stray ends go', '</div><ul><li>a<li><b>b', '<ul><li>a</li><li><b>b</b></li></ul>'],
  [
    'cells end each other',
    '<table><tr><td colspan=2>a<td>b',
    '<table><tr><td colspan="2">a</td><td>b</td></tr></table>',
  ],
])('%s', (_, html, expected) => expect(clean(html)).toBe(expected));

test('plain text separates blocks, lines and cells, and keeps the layout of code', () => {
  const html = '<h1>A\n b</h1>c<br>d<br><br>e&amp;<i>f</i><table><tr><td>1<td>2</table><pre>x\n  y</pre>';
  expect(sanitizeHtml(html, null).text).toBe('A b\n\nc\nd\n\ne&f\n\n1 2\n\nx\n  y');
});

test('very deep nesting keeps its text', () => {
  const { html, text } = sanitizeHtml(`${'<div><b>'.repeat(100_000)}deep${'</i>'.repeat(100_000)}`, null);
  expect(text).toBe('deep');
  expect(html.length).toBeLessThan(2000);
});

test('whatever goes in, a browser finds nothing active in what comes out', () => {
  const tag = fc.constantFrom(
    ...'a p img svg math style script noscript table td textarea title xmp form iframe video source base'.split(
      ' ',
    ),
  );
  const attribute = fc.constantFrom(
    ...[
      '',
      ' onerror=x()',
      ' href="javascript:x()"',
      ' src=a',
      ' href=b',
      ' style="a:b"',
      ' srcset="data:x 1x"',
      '/',
    ],
    ...[' title="</noscript><img src=x onerror=x()>"', " alt='\"><script>'", ' poster=vbscript:x'],
  );
  const piece = fc.oneof(
    fc.tuple(tag, attribute, attribute).map((parts) => `<${parts.join('')}>`),
    tag.map((name) => `</${name}>`),
    fc.constantFrom('<', '>', '<!--', '-->', '<![CDATA[', ']]>', '&lt;script&gt;', '\0', '"', '&#1;'),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const nodes = [...parseFragment(clean(pieces.join(''))).childNodes];
      for (const node of nodes) {
        expect(node.nodeName).toMatch(/^(#text|a|p|div|img|table|tbody|tr|td|video|source|[biqsu])$/);
        for (const { name, value } of node.attrs ?? []) {
          expect(name).toMatch(/^(href|src|title|alt|controls)$/);
          if (name === 'href' || name === 'src') expect(value).toMatch(/^https:\/\//);
        }
        nodes.push(...(node.childNodes ?? []));
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('text stays text', () => {
  expect(escapeHtml(`<a b="c">&'`)).toBe('&lt;a b=&quot;c&quot;&gt;&amp;&#39;');
  expect(textToHtml('a <b>\r\nc\n \n\nd\n')).toBe('<p>a &lt;b&gt;<br>c</p><p>d</p>');
});
