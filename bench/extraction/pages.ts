// Invented news pages. As on real ones, most of the bytes are scripts, menus and teasers.
import { paragraphs, seededRandom, sentence } from '../harness/corpus.js';

export interface Page {
  url: string;
  bytes: Buffer;
  /** The article's words, which an extractor should return. */
  text: string;
}

export function newsPage(number: number, words: number): Page {
  const random = seededRandom(number);
  const say = (length: number): string => sentence(random, length);
  const some = (most: number, make: (index: number) => string): string =>
    Array.from({ length: Math.ceil(most * (0.5 + random() / 2)) }, (_, index) => make(index)).join('\n');
  const link = (index: number): string =>
    `<li class="menu__item"><a class="menu__link" href="/sections/${index}"><span>${say(2)}</span></a></li>`;
  const menu = (): string => `<div class="menu"><ul class="menu__list">${some(20, link)}</ul></div>`;
  const teaser = (index: number): string => `<div class="card" data-position="${index}">
    <a href="/stories/${index}"><img src="/images/${index}.jpg" width="320" height="180" alt="${say(4)}"></a>
    <div class="card__text"><h3><a href="/stories/${index}">${say(9)}</a></h3><time>2 hours ago</time></div></div>`;
  const comment = (): string => `<div class="comment"><b>${say(2)}</b><p>${say(25)}.</p></div>`;

  const title = say(9);
  const body = paragraphs(random, words, '/topics');
  const html = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title} | The Desk</title>
    <meta property="og:title" content="${title}"><meta name="author" content="${say(2)}">
    <style>${some(300, (index) => `.card-${index} > a { margin: ${index}px; color: #333 }`)}</style>
    ${some(20, (index) => `<script>window.slot${index} = ${JSON.stringify({ targeting: say(300) })};</script>`)}
    </head><body><header class="masthead"><nav>${some(8, menu)}</nav></header>
    <div class="page"><main><article><h1>${title}</h1><time datetime="2026-03-04T10:00:00Z">4 March 2026</time>
    <div class="share">${menu()}</div><div class="story-body">${body}</div></article>
    <section class="related">${some(12, teaser)}</section><section id="comments">${some(10, comment)}</section></main>
    <aside class="sidebar">${some(30, teaser)}</aside></div><footer>${some(6, menu)}</footer></body></html>`;
  return {
    url: `https://desk.example.org/stories/${number}`,
    bytes: Buffer.from(html),
    text: body.replace(/<[^>]*>/g, ''),
  };
}
