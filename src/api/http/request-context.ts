import type { IncomingMessage } from 'node:http';
import { authenticate } from '../../accounts/index.js';
import type { Context } from '../../platform/index.js';
import type { ApiContext, Services, Trace } from '../context.js';
import { logOfRequest } from './request-log.js';
import { requestOrigins } from './request-origin.js';
import type { Share } from '../sharing/share.js';

export type ContextOfRequest = <Kind extends Share>(
  request: IncomingMessage,
  share: Kind,
  authorization?: string,
) => Promise<ApiContext & { share: Kind }>;

/** Makes each request's context: the system's, with the caller as its actor. */
export function requestContexts(system: Context & Services): ContextOfRequest {
  const originOf = requestOrigins(system.config);
  return async (request, share, authorization = request.headers.authorization) => {
    const trace: Trace = { usedCircumstances: false, bodyCharacters: 0 };
    const own = {
      db: system.db.supervisedBy(share),
      log: logOfRequest(system.log, request),
      actor: await authenticate(system, authorization),
      async reauthenticate(this: ApiContext) {
        this.actor = await authenticate({ ...system, db: system.db.supervisedBy(share) }, authorization);
      },
      now() {
        trace.usedCircumstances = true;
        return system.now();
      },
      clientAddress() {
        trace.usedCircumstances = true;
        return share.caller.address;
      },
      publicUrl: () => system.config.publicUrl ?? URL.parse(originOf(request))?.origin ?? '',
      loaders: new Map(),
      trace,
      share,
    };
    // A literal that begins with a spread takes five times as long.
    return Object.assign({}, system, own);
  };
}
