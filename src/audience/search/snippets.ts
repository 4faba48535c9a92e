import { setImmediate } from 'node:timers/promises';
import { readableText, visibleTo } from '../../articles/index.js';
import { Parameters, type Context } from '../../platform/index.js';
import { snippetOf, type Snippet } from '../../text/search/snippet.js';
import { MAX_BODY_CHARACTERS } from './index-articles.js';
import type { Search } from './prepare-search.js';

export interface SnippetRequest {
  id: string;
  search: Search;
  of?: 'TITLE' | 'TEXT' | null;
}

/** One for each request, cut from what the caller may read. */
export async function findSnippets(ctx: Context, requests: readonly SnippetRequest[]): Promise<Snippet[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ id: string; title: string; text: string | null }>(
    `select a.id, a.title, left(${readableText(ctx.actor, parameters)}, ${MAX_BODY_CHARACTERS}) as text
     from articles a
     where a.id = any(${parameters.add(requests.map(({ id }) => id))}) and ${visibleTo(ctx.actor, parameters)}`,
    parameters.values,
  );
  const articles = new Map(rows.map((row) => [row.id, row]));
  const snippets: Snippet[] = [];
  for (const { id, search, of } of requests) {
    const text = articles.get(id)?.[of === 'TITLE' ? 'title' : 'text'] ?? '';
    snippets.push(snippetOf(text, new Set(search.query.ranked.flatMap(search.query.termsOf))));
    // Lets other requests through between long texts.
    await setImmediate();
  }
  return snippets;
}
