import { connect, type Socket } from 'node:net';
import pg from 'pg';
import { cancelRequest } from './embedded/protocol.js';

/** The errors of the database's sockets, which look just like those of a mail server's or a plug-in's socket. */
export const socketErrors = new WeakSet<Error>();

type Send = (...args: unknown[]) => unknown;

/** For a database that takes requests to cancel elsewhere than at its host and port. */
export interface CancelRoute {
  connectToCancel?: () => Socket;
}

/** The pool's connections. */
export class Client extends pg.Client {
  private lastQuery: Promise<unknown> = Promise.resolve();
  private key = { processID: 0, secretKey: 0 };
  private readonly connectToCancel: () => Socket;

  constructor(config?: pg.ClientConfig & CancelRoute) {
    super(config);
    // A connection that breaks while it is lent out emits an error, which would end the process if nobody listened.
    this.on('error', ignore);
    this.connection.on('error', (error: Error) => socketErrors.add(error));
    this.connection.on('backendKeyData', (key: typeof this.key) => (this.key = key));
    const { host, port } = this;
    this.connectToCancel =
      config?.connectToCancel ??
      (() => (host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host)));
  }

  /** Asks the database to give up the statement that it is running for this connection, if there is one. */
  cancelStatement(): void {
    const socket = this.connectToCancel().on('error', ignore).unref();
    socket.end(cancelRequest(this.key.processID, this.key.secretKey));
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
