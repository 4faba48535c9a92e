import type { IncomingMessage, ServerResponse } from 'node:http';
import { startTestApp } from '../support/app.js';
import { serve } from '../support/loopback.js';

export interface Entry {
  title?: string;
  link?: string;
  guid?: string;
  text?: string;
  date?: string;
  doi?: string;
}

export const STORY =
  'The harbour board voted on Monday to deepen the east channel, so that larger ferries can berth at low tide from next spring.';
export const OTHER_STORY =
  'Growers in the hill districts expect a small apple crop this autumn after late frosts caught most orchards in full blossom.';

export function rss(entries: Entry[], title = 'Sample Times') {
  const tag = (name: string, value?: string, attributes = '') =>
    value === undefined
      ? ''
      : `<${name}${attributes}>${value.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</${name}>`;
  const items = entries.map(
    (entry) =>
      `<item>${tag('title', entry.title)}${tag('link', entry.link)}${tag('guid', entry.guid, ' isPermaLink="false"')}` +
      `${tag('description', entry.text)}${tag('pubDate', entry.date)}${tag('prism:doi', entry.doi)}</item>`,
  );
  return `<?xml version="1.0"?><rss version="2.0" xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/">
    <channel><title>${title}</title>${items.join('')}</channel></rss>`;
}

/** A loopback feed. Change `entries`, or set `answer` to take over the reply. */
export async function serveFeed(entries: Entry[] = []) {
  const feed = {
    entries,
    url: '',
    requests: [] as IncomingMessage[],
    answer: undefined as ((request: IncomingMessage, response: ServerResponse) => unknown) | undefined,
  };
  const origin = await serve((request, response) => {
    feed.requests.push(request);
    if (feed.answer) feed.answer(request, response);
    else response.writeHead(200, { 'content-type': 'application/rss+xml' }).end(rss(feed.entries));
  });
  feed.url = `${origin}/feed.xml`;
  return feed;
}

export const ADD_SOURCE = 'mutation ($input: AddSourceInput!) { addSource(input: $input) { id } }';
export const UPDATE_SOURCE =
  'mutation ($id: ID!, $input: UpdateSourceInput!) { updateSource(id: $id, input: $input) { id } }';
const RUN =
  'status error fault found stored updated unchanged duplicate rejected skipped { kind title reason }';
const ARTICLES = `query ($filter: ArticleFilter) {
  articles(first: 500, filter: $filter) { nodes { id title url text html publishedAt source { id name } } } }`;

export async function startNewsroom(settings: Record<string, string> = {}) {
  const app = await startTestApp(settings);
  const admin = await app.signInAs('ADMIN');

  const add = async (input: object): Promise<string> =>
    (await admin.ask(ADD_SOURCE, { input: { adapter: 'rss', ...input } })).addSource.id;
  const run = async (id: string) =>
    (await admin.ask(`mutation ($id: ID!) { runSource(id: $id) { ${RUN} } }`, { id })).runSource;
  const show = async (id: string, fields: string) =>
    (await admin.ask(`query ($id: ID!) { source(id: $id) { ${fields} } }`, { id })).source;
  const update = (id: string, input: object) => admin.ask(UPDATE_SOURCE, { id, input });

  return {
    ...app,
    admin,
    add,
    run,
    show,
    update,
    /** Every stored article, copies too. */
    articles: async (filter = {}) =>
      (await admin.ask(ARTICLES, { filter: { includeDuplicates: true, ...filter } })).articles.nodes,
    publicArticles: async () => (await app.visitor.ask(ARTICLES)).articles.nodes,
    /** A source on a new loopback feed, not yet gathered. */
    async addFeed(entries: Entry[] = [], input = {}) {
      const feed = await serveFeed(entries);
      const id = await add({ url: feed.url, ...input });
      function gather(next = feed.entries) {
        feed.entries = next;
        return run(id);
      }
      return Object.assign(feed, { id, gather });
    },
  };
}
