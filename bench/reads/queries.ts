import { wordOfRank } from '../harness/corpus.js';

export interface Read {
  name: string;
  /** Both call what they find `found`. */
  gleaner: string;
  peer: string;
  /** Every value that its variables take. */
  variables: Record<string, string>[];
}

const CARD = 'id title publishedAt byline source { name } categories { name }';
const PEER_CARD =
  'id title publishedAt byline source: sourceBySourceId { name } categories: categoriesList { name }';

export const PEER_CARD_BY_ID = `query ($id: BigInt!) { found: articleById(id: $id) { ${PEER_CARD} } }`;

// These words are in 1 to 16 of 100 articles.
const SEARCHED_RANKS = { from: 50, count: 950 };

export function listReads(articleIds: string[], categoryIds: string[]): Read[] {
  return [
    {
      name: 'Newest 20',
      gleaner: `{ found: articles(first: 20) { nodes { ${CARD} } } }`,
      peer: `{ found: newestArticlesList { ${PEER_CARD} } }`,
      variables: [{}],
    },
    {
      name: 'One by id',
      gleaner: `query ($id: ID!) { found: article(id: $id) { ${CARD} html } }`,
      peer: `query ($id: BigInt!) { found: articleById(id: $id) { ${PEER_CARD} html } }`,
      variables: articleIds.map((id) => ({ id })),
    },
    {
      name: '20 in a category',
      gleaner: `query ($id: ID!) { found: articles(first: 20, filter: { categoryId: $id }) { nodes { ${CARD} } } }`,
      peer: `query ($id: BigInt!) { found: articlesInCategoryList(category: $id) { ${PEER_CARD} } }`,
      variables: categoryIds.map((id) => ({ id })),
    },
    {
      name: 'Search, top 20',
      gleaner: `query ($word: String!) { found: search(query: $word, first: 20) { nodes { ${CARD} } } }`,
      peer: `query ($word: String!) { found: searchArticlesList(word: $word) { ${PEER_CARD} } }`,
      variables: Array.from({ length: SEARCHED_RANKS.count }, (_, place) => ({
        word: wordOfRank(SEARCHED_RANKS.from + place),
      })),
    },
  ];
}

/** At most `count` of the read's variables, evenly spread. */
export function sampleOf({ variables }: Read, count: number): Read['variables'] {
  const step = Math.ceil(variables.length / count);
  return variables.filter((_, place) => place % step === 0);
}
