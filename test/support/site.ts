import type { IncomingMessage, ServerResponse } from 'node:http';
import { serve } from './loopback.js';

type Reply = string | Uint8Array | ((response: ServerResponse, request: IncomingMessage) => unknown);

const TYPES: Record<string, string> = {
  txt: 'text/plain',
  xml: 'application/xml',
  gz: 'application/gzip',
  png: 'image/png',
};
const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);

/** Serves `pages` by decoded path and query. They may be changed while it runs; `requests` lists what was asked. */
export async function serveSite(pages: Record<string, Reply>, other?: (path: string) => string | undefined) {
  const requests: string[] = [];
  const origin = await serve((request, response) => {
    const path = decodeURI(request.url!);
    requests.push(path);
    const reply = pages[path] ?? other?.(path);
    response.setHeader('content-type', TYPES[path.split('.').at(-1)!] ?? 'text/html; charset=utf-8');
    if (typeof reply === 'function') reply(response, request);
    else response.writeHead(reply === undefined ? 404 : 200).end(reply);
  });
  return { origin, pages, requests };
}

export function htmlPage(title: string, body: string, head = '') {
  return `<!doctype html><html><head><title>${title}</title>${head}</head><body>${body}</body></html>`;
}

/** Paragraphs that no other headline gives, so that two stories are never taken for copies. */
function storyText(headline: string) {
  const words = headline.toLowerCase().split(' ');
  const sentence = (turn: number) =>
    `${words.map((word, at) => `${word} ${['and', 'with', 'near', 'after', 'for'][(at + turn) % 5]}`).join(' ')} the rest, the desk reports.`;
  return [0, 1, 2].map((turn) => `<p>Today ${sentence(turn)} Later ${sentence(turn + 2)}</p>`).join('');
}

export function storyPage(headline: string, more = '') {
  return htmlPage(headline, `<article><h1>${headline}</h1>${storyText(headline)}${more}</article>`);
}

const STORIES = {
  '/news/ferry': 'Night ferry returns to the harbour',
  '/news/timetable': 'Winter timetable adds three island crossings',
  '/news/library': 'Town library opens a map room',
  '/science/comet': 'Amateur astronomers photograph a faint comet',
  '/science/bees': 'Rooftop bees survive their first frost',
  '/sport/rowing': 'Junior rowers win the estuary race',
};

/** A front page, two sections and six illustrated stories. The ferry story links to the comet story and to the web. */
export async function serveNewspaper() {
  const menu =
    '<nav><a href="/">Home</a> <a href="/science/">Science</a> <a href="/sport/">Sport</a> <a href="/about">About</a></nav>';
  const teaser = (path: keyof typeof STORIES, more = '') =>
    `<div><img src="${path}.png" alt=""><h2><a href="${path}">${STORIES[path]}</a></h2>
     <p>In brief: ${STORIES[path].toLowerCase()}.</p>${more}</div>`;
  const seeAlso = `<ul><li><a href="/news/timetable">${STORIES['/news/timetable']}</a></li></ul>`;
  const listing = (title: string, teasers: string) => htmlPage(title, `${menu}<h1>${title}</h1>${teasers}`);
  const pages: Record<string, Reply> = {
    '/': listing('Sample Gazette', teaser('/news/ferry', seeAlso) + teaser('/news/library')),
    '/science/': listing('Science', teaser('/science/comet') + teaser('/science/bees')),
    '/sport/': listing('Sport', teaser('/sport/rowing')),
    '/about': listing('About', storyText('Who makes this sample paper')),
  };
  const links = `<p>Passengers on deck may see <a href="/science/comet">the comet</a>, if the
    <a href="https://example.org/weather">forecast</a> for the coming week holds.</p>`;
  for (const [path, headline] of Object.entries(STORIES)) {
    const figure = `<figure><img src="${path}.png" alt="${headline}"><figcaption>A sample picture.</figcaption></figure>`;
    pages[path] = storyPage(headline, figure + (path === '/news/ferry' ? links : ''));
    pages[`${path}.png`] = PICTURE;
  }
  return { ...(await serveSite(pages)), stories: STORIES };
}
