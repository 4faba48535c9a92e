import type { IncomingMessage } from 'node:http';
import { LRUCache } from 'lru-cache/raw';
import { Snapshots } from '../../platform/database/snapshots.js';
import type { Config, Queryable } from '../../platform/index.js';
import { LARGE_ANSWER_CHARACTERS } from './answer-size.js';
import { requestOrigins, type OriginOfRequest } from '../http/request-origin.js';
import type { Reply } from '../http/send-reply.js';

/** Longer requests are not remembered: V8 hashes such strings by their length alone. */
export const MAX_KEY_LENGTH = 16_000;
const BYTES_PER_ENTRY = 1000;
// Two for the text at worst, and one for its compressed forms.
const BYTES_PER_CHARACTER = 3;

/** Finished GraphQL replies, each good for as long as nothing is written to the database. */
export class ResponseCache {
  private readonly snapshots: Snapshots;
  private readonly entries: LRUCache<string, { reply: Reply; snapshot: string }>;
  private readonly originOf: OriginOfRequest;

  constructor(db: Queryable, config: Config) {
    this.originOf = requestOrigins(config);
    this.snapshots = new Snapshots(db);
    const maxSize = Math.ceil(config.cacheMegabytes * 2 ** 20);
    this.entries = new LRUCache({
      maxSize,
      maxEntrySize: Math.min(maxSize, BYTES_PER_CHARACTER * LARGE_ANSWER_CHARACTERS),
      sizeCalculation: ({ reply }, key) =>
        BYTES_PER_ENTRY + key.length + BYTES_PER_CHARACTER * reply.body.length,
    });
  }

  /** The kept reply to this very request, or else that of `make`, which is kept if it says `isReusable`. */
  async answer(
    request: IncomingMessage,
    body: Buffer | undefined,
    make: () => Promise<Reply>,
  ): Promise<Reply> {
    const key = keyOf(request, this.originOf(request), body);
    if (key.length > MAX_KEY_LENGTH) return make();
    const kept = this.entries.get(key);
    // A miss need not ask: under a snapshot that is already outdated, its reply is merely never used.
    let snapshot = this.snapshots.latest;
    if (snapshot === undefined || kept?.snapshot === snapshot) snapshot = await this.snapshots.current();
    if (kept?.snapshot === snapshot) return kept.reply;

    const reply = await make();
    if (reply.isReusable) this.entries.set(key, { reply, snapshot });
    return reply;
  }
}

/** All of a request that can shape its reply. Only the last part can hold a line break. */
function keyOf({ method, url, headers }: IncomingMessage, origin: string, body: Buffer | undefined): string {
  return [method, url, headers.authorization, origin, headers.accept, body?.toString('latin1')].join('\n');
}
