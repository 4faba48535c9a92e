import { readArticleTexts } from '../../articles/index.js';
import { mapPaced, paced, type Context } from '../../platform/index.js';
import { tokenizeInParts, type Token } from '../../text/language/index.js';
import { snippetOf, type Snippet } from '../../text/search/snippet.js';
import { MAX_BODY_CHARACTERS } from '../../pipeline/index.js';
import type { Search } from './prepare-search.js';

export interface SnippetRequest {
  id: string;
  search: Search;
  of?: 'TITLE' | 'TEXT' | null;
}

/** One for each request, cut from what the caller may read. */
export async function findSnippets(ctx: Context, requests: readonly SnippetRequest[]): Promise<Snippet[]> {
  const searches = new Set(requests.map(({ search }) => search));
  const stems = new Map(
    await mapPaced(searches, (search) => [
      search,
      new Set(search.query.ranked.flatMap(search.query.termsOf)),
    ]),
  );
  const snippets = new Map<SnippetRequest, Snippet>();
  for (const isOfTitle of [true, false]) {
    const asked = requests.filter(({ of }) => (of === 'TITLE') === isOfTitle);
    const cut = (body: string): string =>
      `left(case when ${isOfTitle} then a.title else ${body} end, ${MAX_BODY_CHARACTERS})`;
    const ids = asked.map(({ id }) => id);
    for await (const { key, text } of readArticleTexts(ctx, ids, { cut })) {
      const tokens = ([] as Token[]).concat(...(await mapPaced(tokenizeInParts(text), (part) => part)));
      for await (const request of paced(asked.filter(({ id }) => id === key))) {
        snippets.set(request, snippetOf(text, stems.get(request.search) ?? new Set(), tokens));
      }
    }
  }
  return requests.map((request) => snippets.get(request) ?? snippetOf('', new Set()));
}
