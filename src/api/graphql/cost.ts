// What an operation will cost, reckoned before it runs. For what is computed, 50 stands for about a
// millisecond of CPU on a store of 20,000 articles; a plain value in the answer costs 1.
import { sumBy } from 'es-toolkit/math';
import {
  getNullableType,
  isListType,
  Kind,
  type DocumentNode,
  type FieldNode,
  type GraphQLSchema,
} from 'graphql';
import {
  getComplexity,
  type ComplexityEstimator,
  type ComplexityEstimatorArgs,
} from 'graphql-query-complexity';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../../platform/index.js';
import { fieldsOf, type Fragments } from './selected-fields.js';

const MAX_COST = 100_000;
/** From this cost on, an operation waits in its client's costly lane. */
export const COSTLY_FROM = 1200;

// Each of these is at least one statement, where other fields are read in batches.
const ROOT_FIELD_COST: Record<string, number> = { Query: 200, Subscription: 200, Mutation: 1000 };
const COST_OF_FIELD = new Map([
  // Long texts.
  ['Article.text', 10],
  ['Article.html', 10],
  ['Article.markdown', 10],
  ['Revision.html', 100],
  ['Revision.markdown', 100],
  ['Digest.rendered', 10],
  // A password's hash.
  ['Mutation.login', 20_000],
  ['Mutation.register', 20_000],
  ['Mutation.resetPassword', 20_000],
  ['Mutation.verifyEmail', 20_000],
  ['Mutation.changePassword', 20_000],
  ['Mutation.deleteMyAccount', 20_000],
  // These read more of the store as it grows.
  ['Query.search', 2000],
  ['Query.searchCompletions', 2000],
  ['Query.narrowingTerms', 10_000],
  ['Query.searchClusters', 12_000],
  ['Query.ask', 10_000],
  ['Query.archive', 10_000],
  ['Query.stories', 2000],
  ['Query.entity', 2000],
  ['ArticleConnection.totalCount', 1000],
  // Computed on request.
  ['Article.related', 1000],
  ['Article.snippet', 20],
  ['ArticleConnection.didYouMean', 5000],
  ['ArticleConnection.facet', 2000],
  ['ArticleConnection.nearest', 5000],
  ['Article.entities', 15],
  ['Article.mentions', 20],
  ['Entity.names', 200],
  ['Entity.articleCount', 200],
  ['Entity.mentionCount', 200],
  ['Entity.articles', 200],
  ['Article.summaryWithin', 150],
  ['Article.assessment', 150],
  ['Digest.summary', 150],
  ['Story.summary', 150],
  ['Statistics.intake', 2500],
  ['Statistics.audience', 2500],
  ['Statistics.portrait', 5000],
  ['Statistics.cooccurrence', 5000],
  ['Statistics.topArticles', 5000],
  ['Query.moderatorRatings', 5000],
  ['Query.articleFacet', 5000],
  ['Query.distributionPreview', 5000],
  ['Query.myInterests', 5000],
  ['Query.recommendations', 20_000],
  ['DigestSuggestion.articles', 500],
  ['Query.revisionDifference', 20_000],
]);

const ENTITY_FACET_COST = 15_000;
const FILTERED_LIST_COST = COSTLY_FROM;

const ASSUMED_LIST_LENGTH = 10;
const LIST_LENGTHS = new Map([
  ['Snippet.highlights', 2],
  ['Article.categories', 2],
  ['Article.enclosures', 2],
  ['Article.media', 2],
  // Going down the category tree meets each category once. Only going up and down again multiplies them.
  ['Category.children', 2],
  ['__Schema.types', 100],
  ['__Type.fields', 3],
]);
const ASSUMED_SIBLINGS = 50;

/** Throws if it is over the limit, or if fragments multiply into more fields than the library will count. */
export function costOf(
  schema: GraphQLSchema,
  query: DocumentNode,
  operationName: string | undefined,
  variables: Record<string, unknown>,
): number {
  const fragments = fragmentsOf(query);
  const estimators = [estimator(fragments)];
  const cost = getComplexity({ schema, query, operationName, variables, estimators });
  if (cost <= MAX_COST) return cost;
  throw new Error(
    `The operation's cost is ${cost}, and the limit is ${MAX_COST}. Ask for smaller pages or fewer nested lists.`,
  );
}

function fragmentsOf({ definitions }: DocumentNode): Fragments {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  return Object.fromEntries(fragments.map((fragment) => [fragment.name.value, fragment]));
}

/** The library calls it for each field after the fields inside it. */
function estimator(fragments: Fragments): ComplexityEstimator {
  // Such as a count or a facet, which costs the same for any size of page.
  const costsPerPage = new Map<FieldNode, number>();
  return (use) => {
    const name = `${use.type.name}.${use.field.name}`;
    const once = sumBy(fieldsOf([use.node], fragments), (inner) => costsPerPage.get(inner) ?? 0);
    const repeated = Math.max(use.childComplexity - once, 0);
    const cost = ownCost(name, use) + once + timesRepeated(name, use, fragments) * repeated;
    if (use.type.name.endsWith('Connection') && use.field.name !== 'nodes') costsPerPage.set(use.node, cost);
    return cost;
  };
}

function ownCost(name: string, { type, args }: ComplexityEstimatorArgs): number {
  if (name === 'ArticleConnection.facet' && args.by === 'ENTITY') return ENTITY_FACET_COST;
  if (name === 'Query.articles' && mayReadEveryArticle(args.filter as object | null)) {
    return FILTERED_LIST_COST;
  }
  return COST_OF_FIELD.get(name) ?? ROOT_FIELD_COST[type.name] ?? 1;
}

/** A category's articles are listed apart. Other filters may pass over many articles to fill a page. */
function mayReadEveryArticle(filter: object | null | undefined): boolean {
  return Object.entries(filter ?? {}).some(([name, value]) => name !== 'categoryId' && value != null);
}

/** How often what is selected inside the field is taken to appear in the answer. */
function timesRepeated(
  name: string,
  { type, field, args, node }: ComplexityEstimatorArgs,
  fragments: Fragments,
): number {
  if (field.args.some((argument) => argument.name === 'first')) {
    // A size out of range gets its own, clearer refusal.
    const size = typeof args.first === 'number' ? args.first : DEFAULT_PAGE_SIZE;
    return Math.min(Math.max(size, 1), MAX_PAGE_SIZE);
  }
  if (name === 'Category.parent') {
    const turnsBack = fieldsOf([node], fragments).some((inner) => inner.name.value === 'children');
    return turnsBack ? ASSUMED_SIBLINGS : 1;
  }
  const isCountedElsewhere = type.name.endsWith('Connection') || type.name.startsWith('__');
  const isList = isListType(getNullableType(field.type)) && !isCountedElsewhere;
  return LIST_LENGTHS.get(name) ?? (isList ? ASSUMED_LIST_LENGTH : 1);
}
