// Small, well-formed inputs of each format, for `damage.ts` to start from.
const BODY = `<h2>Річка</h2><p>The river rose on Monday, and the <a href="/council">council</a> closed two bridges.
नदी का जल स्तर बढ़ा।</p><figure><img data-src="/river.png" srcset="/a.png 1x, /b.png 2x"><figcaption>The bank</figcaption></figure>
<table><tr><td>Level</td><td>4 m</td></tr></table><ul><li>One</li></ul><pre><code>a &lt; b</code></pre>`;

export const FEEDS = [
  `<?xml version="1.0" encoding="utf-8"?><!DOCTYPE rss [<!ENTITY paper "The Paper">]>
<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:media="http://search.yahoo.com/mrss/">
<channel><title>&paper;</title><language>uk</language><item><title>Flood &amp; rain</title><link>/flood</link>
<guid isPermaLink="false">1</guid><pubDate>Mon, 04 Mar 2024 10:00:00 CEST</pubDate><dc:creator>The desk</dc:creator>
<category>Weather</category><enclosure url="/a.mp3" length="12" type="audio/mpeg"/><media:thumbnail url="/t.png"/>
<description><![CDATA[${BODY}]]></description></item></channel></rss>`,
  `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/news/" xml:lang="hi"><title type="html">A &lt;b&gt;paper</title>
<entry><id>urn:1</id><title>Flood</title><link rel="alternate" href="flood"/><updated>2024-03-04T10:00:00+05:30</updated>
<author><name>The desk</name></author><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">${BODY}</div></content>
</entry></feed>`,
  JSON.stringify({
    version: 'https://jsonfeed.org/version/1.1',
    title: 'The Paper',
    items: [
      { id: 1, url: '/flood', title: 'Flood', content_html: BODY, date_published: '2024-03-04', tags: ['a'] },
    ],
  }),
];

export const PAGES = [
  `<!doctype html><html lang="en"><head><meta charset="utf-8"><base href="/news/"><title>Flood | The Paper</title>
<meta property="og:image" content="/river.png"><meta name="citation_doi" content="10.1000/flood">
<link rel="canonical" href="flood"><script type="application/ld+json">{"@graph":[{"@type":"NewsArticle",
"headline":"Flood","datePublished":"2024-03-04","author":[{"name":"The desk"}]}]}</script></head>
<body><nav><a href="/">Home</a></nav><article><h1>Flood</h1><time datetime="2024-03-04">4 March</time>${BODY}${BODY}</article>
<aside class="related"><a href="/rain">Rain is coming</a></aside></body></html>`,
];

export const FILES = [
  'Export\nTitle;Text;Date;URL;Categories\nFlood;"It rose; ""fast""";04.03.2024;https://example.org/1;Weather\n',
  `${JSON.stringify({ externalId: 1, title: 'Flood', html: BODY, publishedAt: '2024-03-04', categories: ['a'] })}\n{"text":"Rain"}\n`,
  '[{"title":"Flood","author":[{"family":"Desk","given":"The"}],"issued":{"date-parts":[[2024,3]]},"DOI":"10.1000/a"}]',
  '@string{j = "Rivers"}\n@article{flood, title = {The {R}iver \\"{o} $x^2$}, author = {Desk, The and {A Group}},\n' +
    ' journal = j # " Today", year = 2024, month = mar, doi = {10.1000/flood}}\n',
  'TY  - JOUR\nTI  - Flood\nAU  - Desk, The\nPY  - 2024/03/04/\nAB  - It rose.\nKW  - rivers\nER  - \n',
  '<opml version="2.0"><body><outline text="News"><outline text="Paper" xmlUrl="https://example.org/feed"/></outline></body></opml>',
];

export const QUERIES = ['(flood OR "river bank") AND NOT rain* -snow', 'повінь «берег річки» नदी'];
