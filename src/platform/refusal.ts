export type RefusalCode =
  'UNAUTHENTICATED' | 'FORBIDDEN' | 'BAD_USER_INPUT' | 'NOT_FOUND' | 'CONFLICT' | 'RATE_LIMITED';

/** An expected "no", with a message for the person who asked. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

export function notFound(kind: string, id: string): Refusal {
  return new Refusal('NOT_FOUND', `There is no ${kind} with the id ${JSON.stringify(id.slice(0, 40))}.`);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
