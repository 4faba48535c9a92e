// Lets many connections take turns on PGlite's one session. No library does this safely:
// with typeorm-pglite one request's rollback undoes another's write, and with pglite-socket 0.3
// prepared-statement names collide and parameters can reach another connection's statement.
import type { Socket } from 'node:net';
import { Connection } from './connection.js';
import type { Engine } from './engine.js';
import {
  BACKEND,
  buildMessage,
  channelOf,
  FRONTEND,
  HEADER_BYTES,
  readString,
  sessionHeldNotice,
  splitMessages,
  sqlOf,
  STATUS,
} from './protocol.js';
import { listenStatement } from './channels.js';

type Task = () => void;

const OPENS_TRANSACTION = /^(?:begin|start transaction)\b/i;

const NOTEWORTHY_MS = 5;

export class Bridge {
  /** Grows with every batch that a client runs. */
  batchCount = 0;
  private readonly connections = new Set<Connection>();
  /** First come, first served: a set keeps the order of insertion. */
  private readonly waiting = new Set<Connection | Task>();
  /** Has the session to itself, being inside a transaction or an unfinished statement. */
  private owner?: Connection;
  private running?: Connection;

  constructor(private readonly engine: Engine) {}

  accept(socket: Socket): void {
    const connection = new Connection(socket);
    this.connections.add(connection);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => this.disconnect(connection));
    socket.on('data', (chunk) => {
      try {
        connection.receive(chunk);
      } catch {
        socket.destroy();
        return;
      }
      if (connection !== this.owner && connection.batches.length > 0) this.waiting.add(connection);
      this.advance();
    });
  }

  /** Runs the task in its turn, outside any client's transaction. */
  enqueue(task: Task): void {
    this.waiting.add(task);
    this.advance();
  }

  /** Makes the connection's statement fail, if it is running. This is called in the midst of it. */
  cancel(connectionId: number): void {
    if (this.running?.id === connectionId) this.engine.interrupt();
  }

  disconnectAll(): void {
    this.waiting.clear();
    for (const connection of this.connections) {
      connection.socket.destroy();
      this.disconnect(connection);
    }
  }

  private advance(): void {
    for (;;) {
      const next = this.owner ?? this.waiting.values().next().value;
      if (!next) return;
      this.waiting.delete(next);
      if (typeof next === 'function') {
        next();
        continue;
      }
      const batch = next.batches.shift();
      if (!batch) return;
      const wasOwner = next === this.owner;
      this.owner = this.run(next, batch) === STATUS.idle ? undefined : next;
      if (!this.owner && next.batches.length > 0) this.waiting.add(next);
      if (!this.owner && wasOwner) this.putTransactionsLast();
    }
  }

  /** A lone statement, such as a read, then waits for one transaction and not for a queue of them. */
  private putTransactionsLast(): void {
    for (const waiter of [...this.waiting]) {
      const message = typeof waiter === 'function' ? undefined : waiter.batches[0]?.[0];
      if (!message || !OPENS_TRANSACTION.test(sqlOf(message))) continue;
      this.waiting.delete(waiter);
      this.waiting.add(waiter);
    }
  }

  /** Returns the transaction status, or nothing if the batch stopped short of a Sync. */
  private run(connection: Connection, batch: Buffer[]): number | undefined {
    this.batchCount++;
    const response = this.exchange(connection, batch);
    const messages = splitMessages(response);
    const notifications: Buffer[] = [];
    const tags = new Set<string>();
    let status: number | undefined;
    let failed = false;
    for (const message of messages) {
      if (message[0] === BACKEND.commandComplete) tags.add(readString(message, HEADER_BYTES));
      else if (message[0] === BACKEND.readyForQuery) status = message[HEADER_BYTES];
      else if (message[0] === BACKEND.notification) notifications.push(message);
      else if (message[0] === BACKEND.error) failed = true;
    }

    const { socket, listened } = connection;
    if (tags.has('LISTEN') || tags.has('UNLISTEN')) listened.record(batch.map(sqlOf).join(';'));
    if (status === STATUS.idle) listened.endTransaction(!failed && !tags.has('ROLLBACK'));

    if (notifications.length === 0) {
      socket.write(response);
    } else {
      this.broadcast(notifications);
      socket.write(Buffer.concat(messages.filter((message) => message[0] !== BACKEND.notification)));
    }
    if (tags.has('UNLISTEN') && status !== undefined && status !== STATUS.failed) this.listenForEverybody();
    return status;
  }

  private exchange(connection: Connection, batch: Buffer[]): Buffer {
    const start = performance.now();
    this.running = connection;
    const response = this.engine.exchange(Buffer.concat(batch));
    this.running = undefined;
    // The client cannot tell this time from the time that it waited for others.
    const heldMs = performance.now() - start;
    if (heldMs >= NOTEWORTHY_MS) connection.socket.write(sessionHeldNotice(heldMs));
    return response;
  }

  private broadcast(notifications: Buffer[]): void {
    for (const { socket, listened } of this.connections) {
      const wanted = notifications.filter((message) => listened.channels.has(channelOf(message)));
      if (wanted.length > 0) socket.write(Buffer.concat(wanted));
    }
  }

  /** One connection's UNLISTEN acts on the shared session, and would deafen the others. */
  private listenForEverybody(): void {
    const channels = [...this.connections].flatMap(({ listened }) => [...listened.channels]);
    this.engine.query(channels.map(listenStatement).join(''));
  }

  private disconnect(connection: Connection): void {
    if (!this.connections.delete(connection)) return;
    this.waiting.delete(connection);
    if (this.owner === connection) {
      // A bare Sync would commit a half-run statement; ROLLBACK alone is ignored after an error.
      this.engine.query('ROLLBACK');
      this.engine.exchange(buildMessage(FRONTEND.sync));
      this.engine.query('ROLLBACK');
      this.owner = undefined;
    }
    this.enqueue(() => this.engine.exchange(connection.closeStatements()));
  }
}
