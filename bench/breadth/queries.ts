import { assertObjectType, getNamedType, isRequiredArgument } from 'graphql';
import { wordOfRank } from '../harness/corpus.js';
import { ROOT_FIELDS, schema, selectionOf } from './documents.js';
import { COMMON_WORDS, WORD, type Samples } from './samples.js';
import type { Stage } from './scenes/stage.js';

/** A label that begins with the root field, its variables, and a selection other than the usual one. */
export type Case = [label: string, variables: object, selection?: string];

const YEAR_MS = 365 * 86_400_000;
const TITLES = '{ nodes { title } }';
const FACETS = ['SOURCE', 'CATEGORY', 'ENTITY', 'MONTH'];
const SENTENCE = `What did the ${[5, 60, 150, 400].map(wordOfRank).join(' of the ')} do in Kyiv?`;

/** Each root field with its required arguments. */
function plainCases({ ids, arguments: known }: Samples): Case[] {
  return Object.values(ROOT_FIELDS.query).flatMap((field): Case[] => {
    const values: Record<string, unknown> = { ...known, id: ids[getNamedType(field.type).name] };
    const names = field.args.filter(isRequiredArgument).map(({ name }) => name);
    if (names.some((name) => values[name] === undefined)) return [];
    return [[field.name, Object.fromEntries(names.map((name) => [name, values[name]]))]];
  });
}

/** Each field of an article that is an object, on a page of 20. */
function articleFieldCases(): Case[] {
  const fields = Object.values(assertObjectType(schema.getType('Article')).getFields());
  return fields.flatMap((field): Case[] => {
    const selection = selectionOf(getNamedType(field.type), 1);
    if (!selection || field.args.some(isRequiredArgument)) return [];
    return [[`articles with ${field.name}`, {}, `{ nodes { ${field.name} ${selection} } }`]];
  });
}

function listCases({ ids }: Samples): Case[] {
  const filters = {
    categoryId: '3',
    sourceId: ids.Source,
    entityId: ids.Entity,
    entityType: 'PERSON',
    topicId: ids.Topic,
    language: 'uk',
    tonality: 'NEGATIVE',
    origin: 'WRITTEN',
    status: 'DRAFT',
  };
  return Object.entries(filters).flatMap(([name, value]): Case[] => [
    [`articles by ${name}`, { filter: { [name]: value } }, TITLES],
    [`articles by ${name}, counted`, { filter: { [name]: value } }, '{ totalCount }'],
  ]);
}

function searchCases(): Case[] {
  const query = COMMON_WORDS;
  return [
    ['search, top 20', { query }, TITLES],
    ['search, counted', { query }, '{ totalCount }'],
    ['search with snippets', { query }, '{ nodes { snippet { text } } }'],
    ['search for a sentence', { query: SENTENCE }, TITLES],
    ['search for a phrase, counted', { query: `"${query}"` }, '{ totalCount }'],
    ['search by date', { query, order: 'DATE' }, TITLES],
    ['search with a slip', { query: `${WORD}x` }, '{ didYouMean }'],
    ...FACETS.map((by): Case => [`search with the facet ${by}`, { query }, `{ facet(by: ${by}) { count } }`]),
  ];
}

function statisticsCases(): Case[] {
  const figures = {
    intake: 'intake { __typename }',
    audience: 'audience { __typename }',
    portrait: 'portrait(by: ENTITY) { __typename }',
    cooccurrence: 'cooccurrence(rows: KEYWORD, columns: ENTITY) { __typename }',
    'top by rating': 'topArticles(by: RATING) { __typename }',
    'top by views': 'topArticles(by: VIEWS) { __typename }',
  };
  const period = { from: new Date(Date.now() - YEAR_MS) };
  return Object.entries(figures).flatMap(([name, selection]): Case[] => [
    [`statistics, ${name}, 30 days`, {}, `{ ${selection} }`],
    [`statistics, ${name}, a year`, { period }, `{ ${selection} }`],
  ]);
}

const PAGES_DOWN = 20;

/** The first page of a list, and the one 10,000 rows down. */
export async function pagingCases({ admin }: Stage, wants: (label: string) => boolean): Promise<Case[]> {
  const lists: Case[] = [
    ['articles', {}],
    ['search', { query: COMMON_WORDS }],
    ['stories', {}],
    ['auditLog', {}],
  ];
  const cases: Case[] = [];
  for (const [name, variables] of lists.filter(([list]) => wants(`${list}, deep page`))) {
    let after: string | undefined;
    for (let page = 0; page < PAGES_DOWN; page++) {
      const { pageInfo } = await admin.query<{ pageInfo: { endCursor: string; hasNextPage: boolean } }>(
        `${name}, page of 500`,
        { ...variables, first: 500, after },
        '{ pageInfo { endCursor hasNextPage } }',
      );
      if (pageInfo.hasNextPage) after = pageInfo.endCursor;
    }
    cases.push([`${name}, first page`, variables, '{ nodes { id } }']);
    cases.push([`${name}, deep page`, { ...variables, after }, '{ nodes { id } }']);
  }
  return cases;
}

export function queryCases(samples: Samples): Case[] {
  return [
    ...plainCases(samples),
    ...articleFieldCases(),
    ...listCases(samples),
    ...searchCases(),
    ...statisticsCases(),
    ['stories, trending', { order: 'TRENDING' }],
    ['archive of a name', { term: 'Kyiv' }],
  ];
}
