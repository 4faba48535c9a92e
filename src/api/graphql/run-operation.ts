import { execute, type ExecutionResult, type OperationDefinitionNode } from 'graphql';
import type { CompiledQuery } from 'graphql-jit';
import type { RequestContext } from '../context.js';
import { LARGE_ANSWER_CHARACTERS, lengthAsJson, limitAnswer } from './answer-size.js';
import { COSTLY_FROM } from './cost.js';
import type { Operation } from './check-operation.js';

// Compiled, a list costs a quarter less. A query that is sent only once or twice would never earn the compiling back.
const RUNS_BEFORE_COMPILING = 3;

interface History {
  runs: number;
  compiled?: CompiledQuery;
  /** A network. Others who send the same document may ask it for little. */
  gaveLargeAnswerTo?: string;
}

const histories = new WeakMap<OperationDefinitionNode, History>();

/** Runs a query or a mutation, in the lane that its cost calls for. */
export async function runOperation(
  ctx: RequestContext,
  operation: Operation,
  cost: number,
): Promise<ExecutionResult> {
  const { share, actor, trace } = ctx;
  const { schema, document, operationName, variableValues, definition } = operation;
  const history = histories.get(definition) ?? { runs: 0 };
  histories.set(definition, history);
  const isQuery = definition.operation === 'query';
  const isCostly = cost >= COSTLY_FROM || history.gaveLargeAnswerTo === share.caller.network;
  await share.admit({ actor, lane: isCostly ? 'costly' : 'plain', kind: isQuery ? 'query' : 'change' });

  if (isQuery && ++history.runs === RUNS_BEFORE_COMPILING) {
    const { compileQuery, isCompiledQuery } = await import('graphql-jit');
    share.watchStretch();
    const compiled = compileQuery(schema, document, operationName);
    if (isCompiledQuery(compiled)) history.compiled = compiled;
  }
  const result = await (history.compiled
    ? history.compiled.query(undefined, ctx, variableValues)
    : execute({ ...operation, contextValue: ctx }));

  const length = lengthAsJson(result.data);
  if (Math.max(length, trace.bodyCharacters) > LARGE_ANSWER_CHARACTERS) {
    history.gaveLargeAnswerTo = share.caller.network;
    share.watchStretch();
  }
  limitAnswer(ctx, length);
  if (share.refusal) throw share.refusal;
  return result;
}
