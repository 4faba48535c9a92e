import { destination, pino, type Logger } from 'pino';

export type { Logger };

/** JSON lines on standard error, which leaves standard output to a command's results. */
export function createLogger(level: string): Logger {
  return pino({ level, base: null, serializers: { err: describeError } }, destination({ fd: 2, sync: true }));
}

// The default serialiser copies every property, and a database error's include the statement's parameters.
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}
