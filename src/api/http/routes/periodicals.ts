import pLimit, { type LimitFunction } from 'p-limit';
import {
  downloaderOf,
  printPeriodical,
  requirePeriodical,
  zipFiles,
} from '../../../newsroom/periodicals/index.js';
import { Refusal } from '../../../platform/index.js';
import type { Route } from './route.js';

const MAX_WAITING = 50;

/** An issue is put together in memory, so downloads take turns. */
const createPress = (): LimitFunction => pLimit(2);

export const periodicalRoute: Route = {
  method: 'GET',
  path: /^(\/periodicals\/(\d+)\.(epub|zip))$/,
  async answer(caller, { response, parts: [path = '', id = '', extension], query }) {
    const ctx = { ...caller, actor: await downloaderOf(caller, path, query) };
    const periodical = await requirePeriodical(ctx, id);
    const press = ctx.shared(createPress);
    if (press.pendingCount >= MAX_WAITING) {
      throw new Refusal('RATE_LIMITED', 'Too many downloads are waiting. Try again in a minute.');
    }
    const isEpub = extension === 'epub';
    const archive = await press(async () =>
      zipFiles(await printPeriodical(ctx, periodical, isEpub ? 'epub' : 'folder')),
    );
    response.writeHead(200, {
      'content-type': isEpub ? 'application/epub+zip' : 'application/zip',
      'content-length': archive.length,
      'content-disposition': `attachment; filename="periodical-${periodical.date}-${id}.${extension}"`,
      'cache-control': 'private, no-store',
    });
    response.end(archive);
  },
};
