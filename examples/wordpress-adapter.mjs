// Gathers the posts of a WordPress site through its REST API. docs/adapters.md explains each part.
import { URL } from 'node:url';
import { TextDecoder } from 'node:util';
import { defineAdapter, htmlToLine, readDate, requireSuccess, SourceError, z } from 'gleaner-cms';

function readPosts(bytes) {
  try {
    return z.array(z.looseObject({})).parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    throw new SourceError('UNREADABLE', 'The reply is not a list of WordPress posts.');
  }
}

export default defineAdapter({
  name: 'wordpress',
  description: 'The posts of a WordPress site.',
  configSchema: z.strictObject({
    query: z.string().optional().describe('Words to find.'),
    pages: z.int().min(1).max(50).default(3).describe('How many pages one run reads.'),
  }),
  source: {
    async *read({ url, config, connection, signal }) {
      const address = new URL('wp-json/wp/v2/posts', url.replace(/\/?$/, '/'));
      if (config.query) address.searchParams.set('search', config.query);
      for (let page = 1; page <= config.pages; page++) {
        address.searchParams.set('page', String(page));
        const reply = requireSuccess(await connection.connect(address.href, { signal }));
        yield reply;
        if (page >= Number(reply.headers['x-wp-totalpages'] ?? 1)) return;
      }
    },
  },
  parser: {
    parse: ({ bytes }) => ({
      items: readPosts(bytes).map((post) => ({
        externalId: String(post.id),
        url: post.link,
        title: htmlToLine(post.title?.rendered),
        html: post.content?.rendered,
        ...readDate(post.date_gmt),
      })),
    }),
  },
  search: { configFor: (query) => ({ query, pages: 1 }) },
});
