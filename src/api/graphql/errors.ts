import { unwrapResolverError } from '@apollo/server/errors';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import {
  OUTAGE_MESSAGES,
  outageOf,
  Refusal,
  refusalIfRaced,
  sqlState,
  Stopping,
} from '../../platform/index.js';
import type { Logger } from '../../platform/log.js';

// PostgreSQL refuses NUL in text (22021) and in JSON (22P05).
const UNSTORABLE_TEXT = ['22021', '22P05'];
// Apollo gives this mistake of the client's no code.
const WRONG_HASH = 'provided sha does not match query';
// The parser's only word on a value nested a thousand deep.
const STACK_OVERFLOW = 'Maximum call stack size exceeded';

// Apollo formats an error without saying which request it came from.
const logOfError = new WeakMap<object, Logger>();

export function assignLog(errors: readonly GraphQLError[] | undefined, log: Logger): void {
  for (const error of errors ?? []) logOfError.set(error, log);
}

/** The one place where a failure becomes a GraphQL error. An unexpected one is logged, and its details stay there. */
export function formatError(
  formatted: GraphQLFormattedError,
  error: unknown,
  log: Logger,
): GraphQLFormattedError {
  const { locations, path } = formatted;
  const cause = refusalIfRaced(
    error instanceof GraphQLError ? (error.originalError ?? error) : unwrapResolverError(error),
  );
  const coded = (code: string, message: string): GraphQLFormattedError => ({
    message,
    locations,
    path,
    extensions: { code },
  });

  if (cause instanceof Refusal) return coded(cause.code, cause.message);
  const unavailability = explainUnavailability(cause);
  if (unavailability) {
    log.warn({ err: cause, path }, unavailability);
    return coded('UNAVAILABLE', unavailability);
  }
  if (UNSTORABLE_TEXT.includes(sqlState(cause) ?? '')) {
    return coded('BAD_USER_INPUT', 'Text must not contain the NUL character.');
  }
  if (isUnstorableJson(cause)) {
    return coded('BAD_USER_INPUT', 'Text must not contain half of a Unicode surrogate pair.');
  }
  if (formatted.message === WRONG_HASH) {
    return coded('BAD_USER_INPUT', 'sha256Hash must be the SHA-256 of the query, in hexadecimal.');
  }
  if (formatted.message === STACK_OVERFLOW && !path) {
    return coded('BAD_USER_INPUT', 'The document is nested too deeply to be read.');
  }
  if (formatted.extensions?.code !== 'INTERNAL_SERVER_ERROR') return formatted;
  const requestLog = logOfError.get(error as object) ?? log;
  requestLog.error({ err: cause, path }, 'A request failed.');
  return {
    message: 'Something went wrong on the server. Its log has the details.',
    locations,
    path,
    extensions: { code: 'INTERNAL_SERVER_ERROR', requestId: requestLog.bindings().requestId as unknown },
  };
}

/** Why the same request may succeed later, if it may. */
export function explainUnavailability(error: unknown): string | undefined {
  if (error instanceof Stopping) return 'The server is stopping. Try again shortly.';
  const outage = outageOf(error);
  return outage && OUTAGE_MESSAGES[outage];
}

// Of all that JSON.stringify writes, PostgreSQL takes only a lone surrogate for bad syntax.
function isUnstorableJson(error: unknown): boolean {
  return sqlState(error) === '22P02' && /^json_/.test((error as { routine?: string }).routine ?? '');
}
