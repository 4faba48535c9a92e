// Messages between processes, by LISTEN and NOTIFY. They are not stored: only those who listen at the time hear them.
import { Readable } from 'node:stream';
import type { Context } from './context.js';
import type { Queryable } from './database/database.js';
import { Refusal } from './refusal.js';

const MAX_BACKLOG = 2000;

interface Line {
  /** Resolves once the database has been asked to LISTEN. */
  ready: Promise<void>;
  inboxes: Set<Readable>;
}

/** By channel. */
const createLines = (): Map<string, Line> => new Map();

/** Sent when the transaction commits. Each message's JSON must stay under 8,000 bytes. */
export async function notify(tx: Queryable, channel: string, messages: object[]): Promise<void> {
  await tx.prepared('select pg_notify($1, message) from unnest($2::text[]) as message', [
    channel,
    messages.map((message) => JSON.stringify(message)),
  ]);
}

/** What `read` makes of each message on the channel, from now until the iterator is closed. */
export async function listen<Message, Item>(
  ctx: Context,
  channel: string,
  read: (message: Message) => AsyncIterable<Item>,
): Promise<AsyncIterableIterator<Item>> {
  const line = ctx.shared(createLines).get(channel) ?? openLine(ctx, channel);
  await line.ready;
  const inbox = new Readable({ objectMode: true, highWaterMark: MAX_BACKLOG, read: () => undefined });
  const leave = (): boolean => line.inboxes.delete(inbox);
  inbox.on('error', leave).on('close', leave);
  line.inboxes.add(inbox);

  const items = (async function* () {
    for await (const message of inbox) yield* read(message as Message);
  })();
  const iterator: AsyncIterableIterator<Item> = {
    [Symbol.asyncIterator]: () => iterator,
    next: () => items.next(),
    // A generator's own `return` would wait for the next message.
    return() {
      if (leave()) inbox.push(null);
      return items.return();
    },
  };
  return iterator;
}

/** One connection for all of this process's listeners to the channel. */
function openLine(ctx: Context, channel: string): Line {
  const lines = ctx.shared(createLines);
  const inboxes = new Set<Readable>();
  const endAll = (message: string): void => {
    for (const inbox of inboxes) inbox.destroy(new Refusal('CONFLICT', message));
  };

  async function connect(): Promise<void> {
    const client = await ctx.db.pool.connect();
    let isOpen = true;
    function hangUp(): void {
      if (!isOpen) return;
      isOpen = false;
      lines.delete(channel);
      ctx.stopping.removeEventListener('abort', hangUp);
      client.release(true);
      // When the server stops, the socket closes, and clients reconnect by themselves.
      if (!ctx.stopping.aborted) {
        endAll('The database connection broke, so events may be missing. Subscribe again.');
      }
    }
    client.on('error', hangUp);
    client.on('notification', (notification) => {
      if (notification.channel !== channel) return;
      const message: unknown = JSON.parse(notification.payload ?? '{}');
      for (const inbox of inboxes) {
        if (inbox.push(message)) continue;
        inbox.destroy(
          new Refusal('RATE_LIMITED', `The client is ${MAX_BACKLOG} events behind. Subscribe again.`),
        );
      }
    });
    ctx.stopping.addEventListener('abort', hangUp);
    try {
      ctx.stopping.throwIfAborted();
      await client.query(`listen ${client.escapeIdentifier(channel)}`);
    } catch (error) {
      hangUp();
      throw error;
    }
  }

  const line = { ready: connect(), inboxes };
  lines.set(channel, line);
  line.ready.catch(() => lines.get(channel) === line && lines.delete(channel));
  return line;
}
