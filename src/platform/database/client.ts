import pg from 'pg';

/** The errors of the database's sockets, which look just like those of a mail server's or a plug-in's socket. */
export const socketErrors = new WeakSet<Error>();

type Send = (...args: unknown[]) => unknown;

/** The pool's connections. */
export class Client extends pg.Client {
  private lastQuery: Promise<unknown> = Promise.resolve();

  constructor(config?: pg.ClientConfig) {
    super(config);
    this.connection.on('error', (error: Error) => socketErrors.add(error));
  }

  /** TypeORM sends many statements at once when it reads the tables' layout, and `pg` is dropping its own queue. */
  override query<Result>(...args: unknown[]): Result {
    const send = (): unknown => (super.query as Send)(...args);
    const givesPromise = typeof args.at(-1) !== 'function' && !('submit' in Object(args[0]));
    if (!givesPromise) return send() as Result;
    const result = this.lastQuery.then(send);
    // Keeps neither the rows nor the error.
    this.lastQuery = result.then(ignore, ignore);
    return result as Result;
  }
}

function ignore(): void {}
