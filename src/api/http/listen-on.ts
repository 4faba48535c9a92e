import { once } from 'node:events';
import { isIPv6, type AddressInfo, type Server } from 'node:net';
import { messageOf } from '../../platform/index.js';

/** Starts listening. `variables` are the settings to name if that fails. */
export async function listenOn(
  server: Server,
  { host, port }: { host: string; port: number },
  variables: string,
): Promise<{ port: number; authority: string }> {
  await once(server.listen(port, host), 'listening').catch((cause: unknown) => {
    throw new Error(`Cannot listen at ${variables}: ${messageOf(cause)}`, { cause });
  });
  const bound = (server.address() as AddressInfo).port;
  return { port: bound, authority: `${isIPv6(host) ? `[${host}]` : host}:${bound}` };
}
