import { z } from 'zod';
import type { WebDocument } from '../connection.js';

export interface ResultPage {
  document: WebDocument;
  count: number;
  /** How many results the service says there are. */
  total: number | undefined;
}

export interface Paging {
  maxItems: number;
  /** `offset` is the number of results so far; `page` counts from 1. */
  fetchPage(position: { offset: number; page: number }): Promise<ResultPage>;
}

/** The `maxItems` setting of a service that serves no more than `deepest` results of a search. */
export function maxItemsSetting(deepest: number): z.ZodDefault<z.ZodNumber> {
  return z.number().int().min(1).max(deepest).default(100).describe('The most results that one run gathers.');
}

/** An address under a base, which may or may not end in a slash. */
export function endpoint(base: string, path: string): URL {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  return url;
}

/** Yields pages until the results end or `maxItems` is reached. */
export async function* readPages({ maxItems, fetchPage }: Paging): AsyncIterable<WebDocument> {
  for (let offset = 0, page = 1; offset < maxItems; page += 1) {
    const { document, count, total } = await fetchPage({ offset, page });
    if (count === 0) return;
    yield { ...document, maxItems: maxItems - offset };
    offset += count;
    if (total !== undefined && offset >= total) return;
  }
}

/** The `search` member of an adapter with the usual `query`, `sort` and `maxItems` settings. */
export const keywordSearch = {
  configFor: (query: string, maxItems: number) => ({ query, maxItems, sort: 'relevance' as const }),
};
