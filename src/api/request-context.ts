import type { IncomingMessage } from 'node:http';
import proxyAddress from 'proxy-addr';
import { authenticate } from '../accounts/index.js';
import type { Context } from '../platform/index.js';
import { databaseUntilRestore } from '../platform/until-restore.js';
import type { ApiContext, Services, Trace } from './context.js';
import { logOfRequest } from './request-log.js';
import { requestOrigins } from './request-origin.js';

export type ContextOfRequest = (request: IncomingMessage, authorization?: string) => Promise<ApiContext>;

/** Makes each request's context: the system's, with the caller as its actor. */
export function requestContexts(system: Context & Services): ContextOfRequest {
  const isTrustedProxy = proxyAddress.compile(system.config.trustedProxies);
  const originOf = requestOrigins(system.config);
  return async (request, authorization = request.headers.authorization) => {
    const trace: Trace = { result: undefined, cleanQuery: undefined, usedCircumstances: false };
    return {
      ...system,
      db: databaseUntilRestore(system),
      log: logOfRequest(system.log, request),
      actor: await authenticate(system, authorization),
      async reauthenticate(this: ApiContext) {
        this.actor = await authenticate(system, authorization);
      },
      now() {
        trace.usedCircumstances = true;
        return system.now();
      },
      clientAddress() {
        trace.usedCircumstances = true;
        return proxyAddress(request, isTrustedProxy);
      },
      publicUrl: () => system.config.publicUrl ?? URL.parse(originOf(request))?.origin ?? '',
      loaders: new Map(),
      trace,
    };
  };
}
