// The one place where a failure becomes a GraphQL error.
import { GraphQLError } from 'graphql';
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
// Each quotes its path, so thousands would make an answer of their own.
const MAX_ERRORS = 1000;

/** For the errors in a result. */
export function formatErrors(
  errors: readonly GraphQLError[] | undefined,
  log: Logger,
): GraphQLError[] | undefined {
  return errors?.slice(0, MAX_ERRORS).map((error) => formatError(error.originalError ?? error, log, error));
}

/** An unexpected failure is logged, and its details stay there. */
export function formatError(
  thrown: unknown,
  log: Logger,
  { locations, path }: Partial<GraphQLError> = {},
): GraphQLError {
  const cause = refusalIfRaced(thrown);
  const coded = (code: string, message: string, more?: object): GraphQLError =>
    Object.assign(new GraphQLError(message, { path, extensions: { code, ...more } }), { locations });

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
  log.error({ err: cause, path }, 'A request failed.');
  return coded('INTERNAL_SERVER_ERROR', 'Something went wrong on the server. Its log has the details.', {
    requestId: log.bindings().requestId as unknown,
  });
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
