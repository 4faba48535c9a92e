import { destination, pino, type Logger } from 'pino';

export type { Logger };

const MAX_UNWRITTEN_BYTES = 4 * 2 ** 20;

/** JSON lines on standard error, which leaves standard output to a command's results. */
export function createLogger(level: string): Logger {
  const stream = destination({ fd: 2, sync: true, maxLength: MAX_UNWRITTEN_BYTES });
  // A log on a full disk must not end the process. Its lines wait, and are written when there is room.
  stream.on('error', () => undefined).on('drop', () => stream.write(''));
  return pino({ level, base: null, serializers: { err: describeError } }, stream);
}

// The default serialiser copies every property, and a database error's include the statement's parameters.
function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { message: String(error) };
  return { type: error.name, message: error.message, stack: error.stack };
}
