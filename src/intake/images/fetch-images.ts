import { setMaxListeners } from 'node:events';
import { groupBy } from 'es-toolkit/array';
import { memoize } from 'es-toolkit/function';
import pLimit from 'p-limit';
import { storeImage, type Image } from '../../articles/index.js';
import { findRows, messageOf, Refusal, throwIfOutage } from '../../platform/index.js';
import { SourceError, type ConnectionProvider, type SourceFault } from '../../sources/index.js';
import { withDeadline } from '../runs/deadline.js';
import type { GatheringContext } from '../services.js';
import { connectionOf, openProxy } from '../sources/proxies.js';
import { openSettings } from '../sources/settings.js';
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
  const connectionFor = memoize((sourceId: string | null) => openConnection(ctx, sourceId));
  const distinct = new Map(wanted.map((image) => [image.url, image]));
  const byHost = groupBy([...distinct.values()], ({ url }) => URL.parse(url)?.origin ?? '');
  let bytesLeft = limits.bytes ?? Infinity;

  await withDeadline(ctx, limits.seconds, async (signal) => {
    setMaxListeners(0, signal);
    async function fetchNext({ url, sourceId }: WantedImage): Promise<void> {
      if (signal.aborted || bytesLeft <= 0) return;
      const connection = await connectionFor(sourceId);
      const image = connection ? await fetchImage(ctx, connection, url, signal) : 'failed';
      if (typeof image === 'object') bytesLeft -= image.size;
      if (image !== 'failed' || !signal.aborted) images.set(url, image);
    }
    await pLimit(HOSTS_AT_ONCE).map(Object.values(byHost), (ofHost) =>
      pLimit(REQUESTS_PER_HOST).map(ofHost, fetchNext),
    );
  });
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

/** The source's own way out. Null where its secrets are lost: going round a proxy is never right. */
async function openConnection(
  ctx: GatheringContext,
  sourceId: string | null,
): Promise<ConnectionProvider | null> {
  const [source] = sourceId === null ? [] : await findRows(ctx.db, SourceEntity, [sourceId]);
  if (!source) return ctx.connections.straight;
  try {
    const proxy = source.proxyId === null ? null : await openProxy(ctx, source.proxyId);
    return connectionOf(ctx, openSettings(ctx, source), proxy);
  } catch (err) {
    throwIfOutage(err);
    ctx.log.warn({ err, sourceId }, "This source's images cannot be fetched.");
    return null;
  }
}
