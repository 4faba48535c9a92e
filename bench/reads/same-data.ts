import assert from 'node:assert/strict';
import type { GraphqlServer } from '../harness/server.js';
import type { Postgraphile } from './postgraphile.js';
import { PEER_CARD_BY_ID, sampleOf, type Read } from './queries.js';

interface Card {
  id: string;
  publishedAt: string;
  categories: { name: string }[];
}

/** The sides write dates differently, and the peer does not order an article's categories. */
async function cardsOf(server: GraphqlServer, query: string, variables: object): Promise<Card[]> {
  const { found } = await server.ask<{ found: Card | Card[] | { nodes: Card[] } }>(query, variables);
  return ['nodes' in found ? found.nodes : found].flat().map((card) => ({
    ...card,
    publishedAt: new Date(card.publishedAt).toISOString(),
    categories: card.categories.toSorted((one, other) => one.name.localeCompare(other.name)),
  }));
}

/** Throws unless both sides answer a sample of the read's requests with the same data. */
export async function checkSameData(gleaner: GraphqlServer, peer: Postgraphile, read: Read): Promise<void> {
  for (const variables of sampleOf(read, 10)) {
    const ours = await cardsOf(gleaner, read.gleaner, variables);
    const theirs = await cardsOf(peer, read.peer, variables);
    assert.notEqual(ours.length, 0, `${read.name} finds nothing.`);
    if (variables.word) await checkSameSearch(gleaner, peer, variables.word, ours, theirs);
    else assert.deepEqual(ours, theirs);
  }
}

/** BM25 and `ts_rank` order the matches differently, so the top 20 differ; the matches must not. */
async function checkSameSearch(
  gleaner: GraphqlServer,
  peer: Postgraphile,
  word: string,
  ours: Card[],
  theirs: Card[],
): Promise<void> {
  const matches = await peer.matchesOf(word);
  const { search } = await gleaner.ask<{ search: { totalCount: number } }>(
    'query ($word: String!) { search(query: $word) { totalCount } }',
    { word },
  );
  assert.equal(search.totalCount, matches.length, `The sides match different articles for "${word}".`);
  assert.equal(ours.length, theirs.length);
  for (const card of ours) {
    assert.ok(matches.includes(card.id), `Only Gleaner finds article ${card.id} for "${word}".`);
    assert.deepEqual([card], await cardsOf(peer, PEER_CARD_BY_ID, { id: card.id }));
  }
}
