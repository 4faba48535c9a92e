import type { Client } from '../support/app.js';

export const SEARCH = `query ($query: String!, $first: Int, $after: String, $filter: ArticleFilter) {
  search(query: $query, first: $first, after: $after, filter: $filter) {
    nodes { id title } pageInfo { hasNextPage endCursor } totalCount
  }
}`;

export async function searchPage(client: Client, query: string, variables: object = {}) {
  const { nodes, pageInfo, totalCount } = (await client.ask(SEARCH, { query, ...variables })).search;
  return { titles: nodes.map((node: { title: string }) => node.title) as string[], totalCount, ...pageInfo };
}

export async function titlesFound(client: Client, query: string, variables: object = {}) {
  return (await searchPage(client, query, variables)).titles;
}
