import { createServer } from 'node:http';
import type { Context } from '../../platform/index.js';
import { sendFailure, sendJson } from './http-replies.js';
import { listenOn } from './listen-on.js';
import { monitoringRoutes } from './routes/monitoring.js';

/** Health and metrics with no sign-in, on a port that the operator keeps private. */
export async function startMetricsServer(
  system: Context,
  address: { host: string; port: number },
): Promise<{ origin: string; stop(): void }> {
  const server = createServer((request, response) => {
    const [path = ''] = (request.url ?? '').split('?');
    const route = monitoringRoutes.find((candidate) => candidate.path.test(path));
    if (!route) return sendJson(response, 404, { addresses: ['/healthz', '/readyz', '/metrics'] });
    Promise.resolve(route.answer(system, { response })).catch((error: unknown) =>
      sendFailure(response, error, system.log),
    );
  });
  const { authority } = await listenOn(server, address, 'GLEANER_METRICS_HOST and GLEANER_METRICS_PORT');
  return { origin: `http://${authority}`, stop: () => server.close().closeAllConnections() };
}
