import { searchArticles } from '../discovery/search/index.js';
import { MAX_PAGE_SIZE, Refusal } from '../platform/index.js';
import { printable } from './printable.js';
import { searchRemote, type RemoteOptions } from './search-remote.js';
import { withApp } from './with-app.js';

export interface SearchOptions extends RemoteOptions {
  limit: string;
  language?: string;
  remote?: boolean;
}

const COLUMNS = ['externalId', 'title', 'url', 'publishedAt', 'language', 'status'] as const;

export async function search(words: string[], options: SearchOptions): Promise<void> {
  const { limit, language, json } = options;
  const first = Number(limit);
  if (!Number.isInteger(first) || first < 1 || first > MAX_PAGE_SIZE) {
    throw new Refusal('BAD_USER_INPUT', `--limit must be a whole number from 1 to ${MAX_PAGE_SIZE}.`);
  }
  if (options.remote) return searchRemote(words.join(' '), first, options);
  if (options.save || options.timeout) {
    throw new Refusal('BAD_USER_INPUT', '--save and --timeout need --remote.');
  }
  await withApp(async ({ ctx }) => {
    const page = await searchArticles(ctx, { query: words.join(' '), first, filter: { language } }, COLUMNS);
    const totalCount = await page.count();
    if (json) {
      const nodes = page.nodes.map((article) =>
        Object.fromEntries((['id', ...COLUMNS] as const).map((column) => [column, article[column]])),
      );
      console.log(JSON.stringify({ totalCount, nodes }, null, 2));
      return;
    }
    for (const [index, { id, title, url, publishedAt, status }] of page.nodes.entries()) {
      const date = publishedAt?.toISOString().slice(0, 10) ?? status.toLowerCase();
      console.log(printable(`${index + 1}. ${title}`));
      console.log(printable(`   ${date}  id ${id}  ${url ?? ''}`.trimEnd()));
    }
    console.log(totalCount === 0 ? 'No article matches.' : `${page.nodes.length} of ${totalCount} shown.`);
  });
}
