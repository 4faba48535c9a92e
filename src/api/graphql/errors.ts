// The one place where a failure becomes a GraphQL error.
import type { GraphQLError, GraphQLFormattedError } from 'graphql';
import {
  OUTAGE_MESSAGES,
  outageOf,
  Refusal,
  refusalIfRaced,
  sqlState,
  Stopping,
  type RefusalCode,
} from '../../platform/index.js';
import type { Logger } from '../../platform/log.js';

// PostgreSQL refuses NUL in text (22021) and in JSON (22P05).
const UNSTORABLE_TEXT = ['22021', '22P05'];
// Each quotes its path, so thousands would make an answer of their own.
const MAX_ERRORS = 1000;

/** Beside Gleaner's own codes, those that clients know from Apollo Server. */
type RequestErrorCode =
  | RefusalCode
  | 'BAD_REQUEST'
  | 'GRAPHQL_PARSE_FAILED'
  | 'GRAPHQL_VALIDATION_FAILED'
  | 'OPERATION_RESOLUTION_FAILURE'
  | 'PERSISTED_QUERY_NOT_FOUND';

/** Why a request was not run at all. */
export class RequestError extends Error {
  readonly errors: GraphQLFormattedError[];

  constructor(
    code: RequestErrorCode,
    faults: readonly (string | GraphQLError)[],
    readonly status = 400,
    readonly headers: Record<string, string> = {},
  ) {
    const described = faults.map((fault) =>
      typeof fault === 'string' ? { message: fault } : fault.toJSON(),
    );
    super(described[0]?.message);
    this.errors = described.map((fault) => ({ ...fault, extensions: { code } }));
  }
}

/** For the errors in a result. */
export function formatErrors(
  errors: readonly GraphQLError[] | undefined,
  log: Logger,
): GraphQLFormattedError[] | undefined {
  return errors?.slice(0, MAX_ERRORS).map((error) => formatError(error.originalError ?? error, log, error));
}

/** An unexpected failure is logged, and its details stay there. */
export function formatError(
  thrown: unknown,
  log: Logger,
  { locations, path }: Partial<GraphQLError> = {},
): GraphQLFormattedError {
  const cause = refusalIfRaced(thrown);
  const coded = (code: string, message: string, more?: object): GraphQLFormattedError => ({
    message,
    locations,
    path,
    extensions: { code, ...more },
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
