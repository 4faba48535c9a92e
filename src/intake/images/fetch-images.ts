import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { storeImage, type Image } from '../../articles/index.js';
import { findRows, messageOf, Refusal, throwIfOutage } from '../../platform/index.js';
import { SourceError, type ConnectionProvider, type SourceFault } from '../../sources/index.js';
import type { GatheringContext } from '../services.js';
import { openSettings } from '../sources/settings.js';
import { openSourceConnection } from '../sources/source-connection.js';
import { SourceEntity } from '../sources/source.entity.js';

const HOSTS_AT_ONCE = 8;
const REQUESTS_PER_HOST = 2;
// The older formats first: every e-reader shows them.
const ACCEPT = 'image/jpeg, image/png, image/gif, image/webp;q=0.5, image/avif;q=0.3';

const LASTING_FAULTS = new Set<SourceFault>(['ADDRESS_REFUSED', 'TOO_LARGE']);

/** `refused` is for good: the file is no acceptable image. `failed` may be otherwise next time. */
export type Fetched = Image | 'refused' | 'failed';

export interface WantedImage {
  url: string;
  /** The source whose proxy it must be fetched through. */
  sourceId: string | null;
}

/**
 * Fetches and stores images, each host's in the given order. The answer has nothing for an image that the limits
 * left no room for.
 */
export async function fetchImages(
  ctx: GatheringContext,
  wanted: WantedImage[],
  limits: { seconds: number; bytes?: number },
): Promise<Map<string, Fetched>> {
  const images = new Map<string, Fetched>();
  const connections = await connectionsOf(ctx, wanted);
  const byHost = new Map<string, Map<string, WantedImage>>();
  for (const image of wanted) {
    const host = URL.parse(image.url)?.host ?? '';
    byHost.set(host, (byHost.get(host) ?? new Map<string, WantedImage>()).set(image.url, image));
  }

  const deadline = new AbortController();
  const { signal } = deadline;
  setMaxListeners(0, signal);
  const stop = (): void => deadline.abort();
  const timer = setTimeout(stop, limits.seconds * 1000);
  ctx.stopping.addEventListener('abort', stop);
  let bytesLeft = limits.bytes ?? Infinity;

  async function fetchNext({ url, sourceId }: WantedImage): Promise<void> {
    if (signal.aborted || bytesLeft <= 0) return;
    const connection = connections.has(sourceId) ? connections.get(sourceId) : ctx.connections.straight;
    const image = connection ? await fetchImage(ctx, connection, url, signal) : 'failed';
    if (typeof image === 'object') bytesLeft -= image.size;
    if (image !== 'failed' || !signal.aborted) images.set(url, image);
  }

  try {
    await pLimit(HOSTS_AT_ONCE).map(byHost.values(), (ofHost) =>
      pLimit(REQUESTS_PER_HOST).map(ofHost.values(), fetchNext),
    );
  } finally {
    stop();
    clearTimeout(timer);
    ctx.stopping.removeEventListener('abort', stop);
  }
  ctx.stopping.throwIfAborted();
  return images;
}

async function fetchImage(
  ctx: GatheringContext,
  connection: ConnectionProvider,
  url: string,
  signal: AbortSignal,
): Promise<Fetched> {
  try {
    const reply = await connection.connect(url, { headers: { accept: ACCEPT }, signal });
    if (reply.status !== 200) throw new SourceError('BAD_REPLY', `The server answered ${reply.status}.`);
    return await storeImage(ctx, reply.bytes);
  } catch (error) {
    throwIfOutage(error);
    if (!(error instanceof SourceError || error instanceof Refusal)) throw error;
    ctx.log.debug({ host: URL.parse(url)?.host, cause: messageOf(error) }, 'An image was not kept.');
    return error instanceof Refusal || LASTING_FAULTS.has(error.fault) ? 'refused' : 'failed';
  }
}

/** Each source's own way out. Null where its secrets are lost: going round a proxy is never right. */
async function connectionsOf(
  ctx: GatheringContext,
  wanted: WantedImage[],
): Promise<Map<string | null, ConnectionProvider | null>> {
  const ids = [...new Set(wanted.flatMap((image) => image.sourceId ?? []))];
  const connections = new Map<string | null, ConnectionProvider | null>();
  for (const source of await findRows(ctx.db, SourceEntity, ids)) {
    if (!source) continue;
    try {
      const target = { settings: openSettings(ctx, source), proxyId: source.proxyId };
      connections.set(source.id, (await openSourceConnection(ctx, target)).connection);
    } catch (err) {
      throwIfOutage(err);
      ctx.log.warn({ err, sourceId: source.id }, "This source's images cannot be fetched.");
      connections.set(source.id, null);
    }
  }
  return connections;
}
