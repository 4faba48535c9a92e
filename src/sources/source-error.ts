export const SOURCE_FAULTS = [
  'ADDRESS_REFUSED',
  'UNREACHABLE',
  'TIMED_OUT',
  'TOO_LARGE',
  'PROXY_REFUSED',
  'CREDENTIALS_REFUSED',
  'BLOCKED',
  'RATE_LIMITED',
  'QUOTA_SPENT',
  'UNAVAILABLE',
  'GONE',
  'BAD_REPLY',
  'UNREADABLE',
] as const;

export type SourceFault = (typeof SOURCE_FAULTS)[number];

/** Why a source gave nothing. Admins read the message, so it names the cause and holds no secret. */
export class SourceError extends Error {
  override readonly name = 'SourceError';
  /** The source asked not to be called again before this time. */
  readonly retryAt?: Date;

  constructor(
    readonly fault: SourceFault,
    message: string,
    options: { retryAt?: Date; cause?: unknown } = {},
  ) {
    super(message, { cause: options.cause });
    this.retryAt = options.retryAt;
  }
}
