import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import cors from 'cors';
import { listening, type Context } from '../platform/index.js';
import type { Services } from './context.js';
import { startGraphqlEndpoint } from './graphql/graphql-endpoint.js';
import { nothingServed, sendFailure } from './http/http-replies.js';
import { listenOn } from './http/listen-on.js';
import { startLiveEndpoint } from './graphql/live-endpoint.js';
import { requestContexts } from './http/request-context.js';
import { logOfRequest, observeRequest, REQUEST_ID } from './http/request-log.js';
import { sendGraphiqlFile } from './http/routes/graphiql.js';
import { routes } from './http/routes/index.js';
import { createSchema } from './graphql/schema.js';
import { callers } from './sharing/caller.js';
import { Lanes } from './sharing/lanes.js';
import { RequestShare } from './sharing/request-share.js';
import { sendReply } from './http/send-reply.js';
import { createWebServer } from './http/web-server.js';

/** For the answers of requests that a stop has cut off, and for slow clients. */
const LAST_ANSWERS_MS = 4000;

export interface ApiServer {
  origin: string;
  /** Lets running requests finish, then closes. */
  stop(): Promise<void>;
}

export async function startApiServer(system: Context & Services): Promise<ApiServer> {
  const { config, log } = system;
  const contextOf = requestContexts(system);
  const callerOf = callers(config);
  const lanes = new Lanes({ isEmbedded: !config.databaseUrl });
  const schema = createSchema();
  const graphql = await startGraphqlEndpoint(system, schema, contextOf);
  const allowOrigins = cors({
    origin: config.corsOrigins.includes('*') ? '*' : config.corsOrigins,
    methods: ['GET', 'POST'],
    exposedHeaders: REQUEST_ID,
    maxAge: 7200,
  });

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = '', search = ''] = (request.url ?? '').split(/(?=\?)(.*)/s);
    const isBrowserVisit =
      request.method === 'GET' && !search && request.headers.accept?.includes('text/html');
    if (path === '/graphql' && isBrowserVisit) return sendGraphiqlFile(response, 'index.html');
    const share = new RequestShare(lanes, callerOf(request), config, response);
    if (path === '/graphql') {
      return share.serve(async () => {
        const reply = await graphql.answer(request, search, share);
        if (!share.refusal) await sendReply(request, response, reply);
      });
    }
    const method = request.method === 'HEAD' ? 'GET' : request.method;
    for (const { lane, answer, ...address } of routes) {
      const match = address.method === method && address.path.exec(path);
      if (!match) continue;
      const routed = { request, response, parts: match.slice(1), query: new URLSearchParams(search) };
      if (!lane) return answer(await contextOf(request, share), routed);
      return share.serve(async () => {
        const ctx = await contextOf(request, share);
        await share.admit({ actor: ctx.actor, lane, kind: method === 'POST' ? 'change' : 'download' });
        await answer(ctx, routed);
      });
    }
    throw nothingServed();
  }

  const server = createWebServer(system, (request, response) => {
    observeRequest(log, request, response);
    response.setHeader('x-content-type-options', 'nosniff');
    allowOrigins(request, response, () => {
      route(request, response).catch((error: unknown) =>
        sendFailure(response, error, logOfRequest(log, request)),
      );
    });
  });
  const closeSockets = startLiveEndpoint(system, server, { schema, contextOf, callerOf, lanes });
  const { port, authority } = await listenOn(server, config, 'HOST and PORT');
  system.shared(listening).port = port;

  async function stop(): Promise<void> {
    const patienceMs = config.stopSeconds * 1000 + LAST_ANSWERS_MS;
    const impatience = setTimeout(() => server.closeAllConnections(), patienceMs);
    // A kept-alive connection becomes idle, and closable, only once its request is answered.
    const sweep = setInterval(() => server.closeIdleConnections(), 50);
    await Promise.all([once(server.close(), 'close'), closeSockets()]);
    clearTimeout(impatience);
    clearInterval(sweep);
    await graphql.stop();
  }

  return { origin: `${config.tls ? 'https' : 'http'}://${authority}`, stop };
}
