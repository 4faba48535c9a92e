import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  listen,
  notify,
  readSetting,
  writeSetting,
  type Context,
  type Queryable,
} from '../platform/index.js';
import { currentKeys } from './credentials.js';

const CHANNEL = 'restored';
const SETTING = 'lastRestore';
const RECONNECT_MS = 500;

export async function announceRestore(tx: Queryable): Promise<void> {
  const stamp = randomUUID();
  await writeSetting(tx, SETTING, stamp);
  await notify(tx, CHANNEL, [{ stamp }]);
}

/**
 * Makes a long-lived process start afresh whenever its database is restored, until it stops.
 * Version counters cannot show a restore, because it may set them back to any value.
 */
export async function followRestores(ctx: Context): Promise<void> {
  let known = await readSetting<string>(ctx.db, SETTING);

  async function notice(stamp: string | undefined): Promise<void> {
    if (stamp === known) return;
    ctx.startAfresh();
    ctx.vault = (await currentKeys(ctx)).vault;
    // Counts as a write, which ends the life of any reply that was cached in the last moments.
    await ctx.db.query('select pg_current_xact_id()');
    known = stamp;
    ctx.log.info('The database was restored from a backup.');
  }

  async function* stampOf({ stamp }: { stamp: string }): AsyncGenerator<string> {
    yield stamp;
  }

  async function connect(): Promise<AsyncIterableIterator<string>> {
    const stamps = await listen(ctx, CHANNEL, stampOf);
    try {
      // One may have come while nobody listened.
      await notice(await readSetting<string>(ctx.db, SETTING));
      return stamps;
    } catch (error) {
      await stamps.return?.();
      throw error;
    }
  }

  async function follow(first: AsyncIterableIterator<string> | undefined): Promise<void> {
    for (let stamps = first; !ctx.stopping.aborted; stamps = undefined) {
      try {
        for await (const stamp of stamps ?? (await connect())) await notice(stamp);
      } catch (err) {
        ctx.log.debug({ err }, 'Listening for restores was interrupted.');
        await sleep(RECONNECT_MS, undefined, { ref: false });
      }
    }
  }

  void follow(await connect());
}
