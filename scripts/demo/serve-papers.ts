import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { escapeHtml, textToHtml } from '../../src/text/html/escape.js';
import { papers, type Paper } from './stories.js';

const HOUR = 3_600_000;

function entriesOf(paper: Paper) {
  const position = papers.indexOf(paper);
  return paper.stories.map(({ title, paragraphs }, index) => ({
    title,
    url: `https://paper${position + 1}.example.org/stories/${index + 1}`,
    html: textToHtml(paragraphs.join('\n\n')),
    date: new Date(Date.now() - (papers.length - position + 4 * index) * HOUR),
  }));
}

function asRss(paper: Paper): string {
  const items = entriesOf(paper).map(
    ({ title, url, html, date }) => `<item><title>${escapeHtml(title)}</title><link>${url}</link>
      <pubDate>${date.toUTCString()}</pubDate><description>${escapeHtml(html)}</description></item>`,
  );
  return `<rss version="2.0"><channel><title>${paper.name}</title><language>${paper.language}</language>
    ${items.join('')}</channel></rss>`;
}

function asAtom(paper: Paper): string {
  const entries = entriesOf(paper).map(
    ({
      title,
      url,
      html,
      date,
    }) => `<entry><title>${escapeHtml(title)}</title><id>${url}</id><link href="${url}"/>
      <updated>${date.toISOString()}</updated><content type="html">${escapeHtml(html)}</content></entry>`,
  );
  return `<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="${paper.language}"><title>${paper.name}</title>
    ${entries.join('')}</feed>`;
}

function asJsonFeed(paper: Paper): string {
  const items = entriesOf(paper).map(({ title, url, html, date }) => ({
    id: url,
    url,
    title,
    content_html: html,
    date_published: date,
  }));
  const version = 'https://jsonfeed.org/version/1.1';
  return JSON.stringify({ version, title: paper.name, language: paper.language, items });
}

const WRITERS = { rss: asRss, atom: asAtom, json: asJsonFeed };

/** Serves each paper's feed on loopback. */
export async function servePapers(): Promise<{ urls: string[]; stop(): void }> {
  const server = createServer((request, response) => {
    const paper = papers[Number(request.url?.slice(1))];
    if (paper) response.end(WRITERS[paper.format](paper));
    else response.writeHead(404).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    urls: papers.map((_, index) => `http://127.0.0.1:${port}/${index}`),
    stop: () => server.close().closeAllConnections(),
  };
}
