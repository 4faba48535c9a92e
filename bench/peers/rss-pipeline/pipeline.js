// What one would write with the usual libraries: parse, skip known items, sanitise, and one save for each feed.
import process from 'node:process';
import { URL } from 'node:url';
import pLimit from 'p-limit';
import Parser from 'rss-parser';
import sanitizeHtml from 'sanitize-html';
import { DataSource, EntitySchema } from 'typeorm';
import { answerCalls } from '../../harness/answer-calls.js';

const FEEDS_AT_ONCE = 8;

const Article = new EntitySchema({
  name: 'articles',
  columns: {
    id: { type: 'bigint', primary: true, generated: true },
    feed: { type: 'text' },
    guid: { type: 'text' },
    url: { type: 'text' },
    title: { type: 'text' },
    byline: { type: 'text' },
    published_at: { type: 'timestamptz' },
    html: { type: 'text' },
    text: { type: 'text' },
  },
  // For the same look-ups as Gleaner's: the newest, a source's, and an item by its id or its address.
  indices: [
    { columns: ['published_at', 'id'] },
    { columns: ['feed', 'published_at'] },
    { columns: ['feed', 'guid'], unique: true },
    { columns: ['url'] },
  ],
});

const database = await new DataSource({
  type: 'postgres',
  url: process.env.DATABASE_URL,
  entities: [Article],
  synchronize: true,
}).initialize();
const articles = database.getRepository(Article);
const parser = new Parser();
let feeds = [];

async function gatherFeed(feed) {
  const { items } = await parser.parseURL(feed);
  const stored = await articles.find({ select: { guid: true }, where: { feed } });
  const known = new Set(stored.map(({ guid }) => guid));
  const resolvingAgainst = (link) => ({
    a: (tagName, { href }) => ({ tagName, attribs: { href: new URL(href, link).href } }),
  });
  const fresh = items
    .filter(({ guid }) => !known.has(guid))
    .map((item) => ({
      feed,
      guid: item.guid,
      url: item.link,
      title: item.title,
      byline: item.creator,
      published_at: new Date(item.isoDate),
      html: sanitizeHtml(item.content, { transformTags: resolvingAgainst(item.link) }),
      text: item.contentSnippet,
    }));
  if (fresh.length > 0) await articles.save(fresh);
  return fresh.length;
}

answerCalls({
  follow: (urls) => void (feeds = urls),
  async gather() {
    const counts = await pLimit(FEEDS_AT_ONCE).map(feeds, gatherFeed);
    return counts.reduce((sum, count) => sum + count);
  },
});
