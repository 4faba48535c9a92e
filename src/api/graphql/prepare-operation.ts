// The one place where a request, over HTTP or a socket, is parsed, validated and priced.
import { hash } from 'node:crypto';
import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import {
  getOperationAST,
  getVariableValues,
  GraphQLError,
  parse,
  specifiedRules,
  validate,
  type DocumentNode,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { LRUCache } from 'lru-cache/raw';
import { messageOf } from '../../platform/index.js';
import type { Share } from '../sharing/share.js';
import { costOf } from './cost.js';
import { RequestError } from './errors.js';
import type { GraphqlRequest } from './read-request.js';

const MAX_TOKENS = 4000;
const MAX_DEPTH = 12;
const MAX_KNOWN_CHARACTERS = 500_000;

const RULES = [
  ...specifiedRules,
  maxDepthRule({
    n: MAX_DEPTH,
    flattenFragments: true,
    propagateOnRejection: false,
    onReject: [(validation, error) => validation?.reportError(error)],
  }),
];

/** Valid, and within the limits. It serves as the arguments of graphql-js's `execute` and `subscribe`. */
export interface Operation {
  schema: GraphQLSchema;
  document: DocumentNode;
  operationName: string | undefined;
  variableValues: Record<string, unknown>;
  /** The same object for as long as the document is known. */
  definition: OperationDefinitionNode;
  cost: number;
}

interface KnownDocument {
  document: DocumentNode;
  /** Only then may its hash stand for it. Otherwise hashes could test guesses at a password in another's document. */
  isPersisted: boolean;
  /** The last acceptable cost, and the operation and the shape of the variables that it holds for. */
  priced?: { shape: string; cost: number };
}

/** Throws a `RequestError` for what must not be run. */
export type PrepareOperation = (request: GraphqlRequest, share: Share) => Promise<Operation>;

export function operationPreparer(schema: GraphQLSchema): PrepareOperation {
  const documents = new LRUCache<string, KnownDocument>({ maxSize: MAX_KNOWN_CHARACTERS });

  function recallPersisted(sha256Hash: string | undefined): KnownDocument {
    if (sha256Hash === undefined) {
      throw new RequestError('BAD_REQUEST', ['Send a query, or a persistedQuery.']);
    }
    const known = documents.get(sha256Hash);
    if (known?.isPersisted) return known;
    // Apollo Client knows these very words, and answers them with the query.
    throw new RequestError('PERSISTED_QUERY_NOT_FOUND', ['PersistedQueryNotFound'], 200);
  }

  async function readDocument({ query, extensions }: GraphqlRequest, share: Share): Promise<KnownDocument> {
    const givenHash = extensions?.persistedQuery?.sha256Hash;
    if (!query) return recallPersisted(givenHash);
    const key = hash('sha256', query);
    if (givenHash !== undefined && givenHash !== key) {
      throw new RequestError('BAD_USER_INPUT', [
        'sha256Hash must be the SHA-256 of the query, in hexadecimal.',
      ]);
    }
    let known = documents.get(key);
    if (!known) {
      // A large document takes a tenth of a second.
      await share.giveWay();
      share.watchStretch();
      known = { document: parseAndValidate(schema, query), isPersisted: false };
      documents.set(key, known, { size: key.length + query.length });
    }
    known.isPersisted ||= givenHash !== undefined;
    return known;
  }

  return async (request, share) => {
    const known = await readDocument(request, share);
    const { document } = known;
    const definition = getOperationAST(document, request.operationName);
    if (!definition) {
      throw new RequestError('OPERATION_RESOLUTION_FAILURE', [
        'operationName must name one operation of the document.',
      ]);
    }
    const operationName = definition.name?.value;
    const variableValues = request.variables ?? {};
    const declared = definition.variableDefinitions ?? [];
    const { errors, coerced } = getVariableValues(schema, declared, variableValues, { maxErrors: 10 });
    if (errors) throw new RequestError('BAD_USER_INPUT', errors.map(describeVariableFault));

    const shape = `${operationName} ${JSON.stringify(coerced, keepWhatAffectsCost)}`;
    if (known.priced?.shape !== shape) {
      share.watchStretch();
      try {
        known.priced = { shape, cost: costOf(schema, document, operationName, variableValues) };
      } catch (error) {
        throw new RequestError('BAD_USER_INPUT', [messageOf(error)]);
      }
    }
    return { schema, document, operationName, variableValues, definition, cost: known.priced.cost };
  };
}

function parseAndValidate(schema: GraphQLSchema, query: string): DocumentNode {
  try {
    const document = parse(query, { maxTokens: MAX_TOKENS });
    const faults = validate(schema, document, RULES);
    if (faults.length > 0) throw new RequestError('GRAPHQL_VALIDATION_FAILED', faults);
    return document;
  } catch (error) {
    // The stack overflows on a value nested a thousand deep.
    if (error instanceof RangeError) {
      throw new RequestError('BAD_USER_INPUT', ['The document is nested too deeply to be read.']);
    }
    throw error instanceof GraphQLError ? new RequestError('GRAPHQL_PARSE_FAILED', [error]) : error;
  }
}

/** Page sizes, switches and which filters are given count. The texts and lists that they are given do not. */
function keepWhatAffectsCost(_: string, value: unknown): unknown {
  return typeof value === 'string' || Array.isArray(value) ? '' : value;
}

// The library's message quotes the whole variable, which may hold a password or megabytes of text.
function describeVariableFault({ message }: GraphQLError): string {
  return message
    .replace(/ got invalid value .*?( at "[^"]*")?; (?=[A-Z])/s, ' is not valid$1: ')
    .slice(0, 500);
}
