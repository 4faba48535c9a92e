// Apollo Server parses and validates a request, knows the persisted queries, and words the answer.
import { ApolloServer, type ApolloServerPlugin } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import {
  GraphQLError,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { Refusal } from '../../platform/index.js';
import type { Logger } from '../../platform/log.js';
import type { RequestContext } from '../context.js';
import { checkOperation, depthRule, PARSE_OPTIONS, type Operation } from './check-operation.js';
import { formatError, formatErrors } from './errors.js';
import { runOperation } from './run-operation.js';

interface Execution {
  document: DocumentNode;
  operation: OperationDefinitionNode | undefined;
  request: { variables?: Record<string, unknown> };
  context: unknown;
}

/** The mistakes of clients that Apollo takes for the server's own, by its messages. */
const UNCODED_MISTAKES = new Map([
  ['provided sha does not match query', 'sha256Hash must be the SHA-256 of the query, in hexadecimal.'],
  ['Unsupported persisted query version', 'The version of persistedQuery must be 1.'],
  ['Maximum call stack size exceeded', 'The document is nested too deeply to be read.'],
]);

/** Only a document that is new to Apollo is parsed and validated, and a large one takes a tenth of a second. */
const watchingValidation: ApolloServerPlugin<RequestContext> = {
  requestDidStart: async ({ contextValue }) => ({
    async parsingDidStart() {
      await contextValue.share.giveWay();
      contextValue.share.watchStretch();
    },
  }),
};

export function createApollo(schema: GraphQLSchema, log: Logger): ApolloServer<RequestContext> {
  return new ApolloServer<RequestContext>({
    // This option is Apollo's only way to swap the executor.
    gateway: {
      load: () => Promise.resolve({ executor: (execution: Execution) => executeValid(schema, execution) }),
      onSchemaLoadOrUpdate(notify) {
        notify({ apiSchema: schema, coreSupergraphSdl: '' });
        return () => undefined;
      },
      stop: () => Promise.resolve(),
    },
    introspection: true,
    // Credentials travel only in a header that browsers never add by themselves.
    csrfPrevention: false,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    logger: log,
    parseOptions: PARSE_OPTIONS,
    validationRules: [depthRule],
    formatError(formatted) {
      const message = UNCODED_MISTAKES.get(formatted.message);
      return message ? { message, extensions: { code: 'BAD_USER_INPUT' } } : formatted;
    },
    plugins: [
      watchingValidation,
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
}

async function executeValid(schema: GraphQLSchema, execution: Execution): Promise<ExecutionResult> {
  const { document, operation: definition, request } = execution;
  if (!definition) return badRequest('operationName must name one operation of the document.');
  if (definition.operation === 'subscription') {
    return badRequest('A subscription needs a WebSocket to /graphql, with the graphql-ws protocol.');
  }
  return answerOperation(execution.context as RequestContext, {
    schema,
    document,
    definition,
    operationName: definition.name?.value,
    variableValues: request.variables ?? {},
  });
}

/** Checks and runs it. The errors are ready to be shown. */
export async function answerOperation(ctx: RequestContext, operation: Operation): Promise<ExecutionResult> {
  const checked = checkOperation(operation, ctx.share);
  if ('faults' in checked) return badRequest(...checked.faults);
  try {
    const { data, errors } = await runOperation(ctx, operation, checked.cost);
    if (operation.definition.operation === 'query' && !errors) ctx.trace.cleanQuery = operation;
    return errors ? { errors: formatErrors(errors, ctx.log), data: data ?? null } : { data };
  } catch (error) {
    if (!(error instanceof Refusal)) return { errors: [formatError(error, ctx.log)], data: null };
    // The endpoint answers a request that has ended, so Apollo has nothing to report.
    ctx.share.end(error);
    return { data: null };
  }
}

function badRequest(...messages: string[]): ExecutionResult {
  const extensions = { code: 'BAD_USER_INPUT', http: { status: 400 } };
  return { errors: messages.map((message) => new GraphQLError(message, { extensions })) };
}
