import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import {
  getNullableType,
  isListType,
  Kind,
  type DocumentNode,
  type GraphQLSchema,
  type ValidationRule,
} from 'graphql';
import { getComplexity, type ComplexityEstimatorArgs } from 'graphql-query-complexity';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE, messageOf } from '../platform/index.js';
import { fieldsOf, type Fragments } from './selected-fields.js';

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
export const MAX_TOKENS = 4000;
/** Longer requests are not remembered: V8 hashes such strings by their length alone. */
export const MAX_KEY_LENGTH = 16_000;
export const MAX_JSON_NESTING = 100;
const MAX_DEPTH = 12;
const MAX_COST = 100_000;

export const depthRule: ValidationRule = maxDepthRule({
  n: MAX_DEPTH,
  flattenFragments: true,
  propagateOnRejection: false,
  onReject: [(validation, error) => validation?.reportError(error)],
});

export function isNestedDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isNestedDeeperThan(levels - 1, inner));
}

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
  // Computed on request.
  ['Article.related', 500],
  ['Article.snippet', 20],
  ['ArticleConnection.didYouMean', 50],
  ['ArticleConnection.facet', 15],
  ['ArticleConnection.nearest', 50],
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

const ASSUMED_LIST_LENGTH = 10;
// Going down the category tree meets each category once. Only going up and down again multiplies them.
const SHORT_LISTS = new Set([
  'Snippet.highlights',
  'Article.categories',
  'Article.enclosures',
  'Article.media',
  'Category.children',
]);
const SHORT_LIST_LENGTH = 2;
const ASSUMED_SIBLINGS = 50;

/** Why an operation asks too much, if it does. The cost is roughly the number of values asked for. */
export function findCostFault(
  schema: GraphQLSchema,
  query: DocumentNode,
  operationName: string | undefined,
  variables: Record<string, unknown>,
): string | null {
  try {
    const fragments = fragmentsOf(query);
    const estimators = [(use: ComplexityEstimatorArgs) => estimate(use, fragments)];
    const cost = getComplexity({ schema, query, operationName, variables, estimators });
    if (cost <= MAX_COST) return null;
    return `The operation's cost is ${cost}, and the limit is ${MAX_COST}. Ask for smaller pages or fewer nested lists.`;
  } catch (error) {
    // The library gives up on fragments that multiply into too many fields.
    return messageOf(error);
  }
}

function fragmentsOf({ definitions }: DocumentNode): Fragments {
  const fragments = definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  return Object.fromEntries(fragments.map((fragment) => [fragment.name.value, fragment]));
}

function estimate(use: ComplexityEstimatorArgs, fragments: Fragments): number {
  const name = `${use.type.name}.${use.field.name}`;
  const ownCost = COST_OF_FIELD.get(name) ?? ROOT_FIELD_COST[use.type.name] ?? 1;
  return ownCost + timesRepeated(name, use, fragments) * use.childComplexity;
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
  if (!isListType(getNullableType(field.type)) || isCountedElsewhere) return 1;
  return SHORT_LISTS.has(name) ? SHORT_LIST_LENGTH : ASSUMED_LIST_LENGTH;
}
