// What one visitor with no account may send, at its heaviest.
import { wordOfRank } from '../harness/corpus.js';

export interface Load {
  connections: number;
  /** `turn` counts the requests, so that no two need be alike. */
  query(turn: number): string;
}

const [COMMONEST, COMMON] = [wordOfRank(1), wordOfRank(2)];

function aliased(times: number, field: (position: number) => string): string {
  return Array.from({ length: times }, (_, position) => `a${position}: ${field(position)}`).join(' ');
}

function looping(times: number, field: (turn: number) => string): Load {
  return { connections: 4, query: (turn) => `{ ${aliased(times, (position) => field(turn + position))} }` };
}

export const LOADS: Record<string, Load> = {
  'plain reads on 200 connections': {
    connections: 200,
    query: () => '{ articles { nodes { id title summary source { name } } } }',
  },
  'a phrase with a prefix, 24 times': looping(24, () => 'search(query: "\\"the s*\\"") { totalCount }'),
  'counts, 40 times': looping(40, () => 'articles(filter: { language: "xx" }) { totalCount }'),
  'questions, 9 times': looping(
    9,
    (turn) => `ask(question: "Who is ${COMMONEST} ${wordOfRank(turn)}?") { __typename }`,
  ),
  'clusters, 8 times': looping(8, () => `searchClusters(query: "${COMMONEST}") { __typename }`),
  'the entity facet, 5 times': looping(
    5,
    (turn) => `search(query: "${wordOfRank(1 + (turn % 5))}", first: 1) { facet(by: ENTITY) { count } }`,
  ),
  'entities of 500 hits': looping(
    1,
    () => `search(query: "${COMMON}", first: 500) { nodes { entities { id } } }`,
  ),
  'bodies, 18 times 500': {
    connections: 4,
    query: () => `{ articles(first: 500) { nodes { ${aliased(18, () => 'html')} } } }`,
  },
  'plain reads, 300 times': looping(300, (turn) => `article(id: ${1 + (turn % 500)}) { id }`),
  'new documents of 3,900 fields': {
    connections: 4,
    query: (turn) => `{ a${turn}: articles(first: 1) { nodes { ${'id '.repeat(3900)} } } }`,
  },
  'wrong passwords on 100 connections': {
    connections: 100,
    query: (turn) => `mutation { login(email: "n${turn}@example.org", password: "a guess") { token } }`,
  },
};

/** Not a `Load`: sockets that only listen, while articles arrive. */
export const SUBSCRIPTIONS = {
  name: '2,000 subscriptions and 200 arrivals',
  sockets: 100,
  perSocket: 20,
  arrivals: 200,
};
