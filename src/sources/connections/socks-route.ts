import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { buildConnector } from 'undici';
import { SourceError } from '../source-error.js';
import { bareHost, portOf } from './addresses.js';
import { proxyAddress, type ProxySettings } from './proxy-settings.js';
import { tunnelRoute, type Limits, type Route } from './route.js';

const MAX_LOGIN_BYTES = 255;
const MAX_HOST_LENGTH = 255;

/** SOCKS5 (RFC 1928), with a password if there is one (RFC 1929). The proxy looks names up. */
export function socksRoute(settings: ProxySettings, limits: Limits): Route {
  const { hostname } = proxyAddress(settings);
  const { port, username: userId, password } = settings;
  const name = `The proxy ${hostname}:${port}`;
  if ([userId, password].some((text) => Buffer.byteLength(text ?? '') > MAX_LOGIN_BYTES)) {
    throw new SourceError(
      'PROXY_REFUSED',
      `A SOCKS5 user name or password may be up to ${MAX_LOGIN_BYTES} bytes long.`,
    );
  }
  const opening = new Set<Socket>();

  async function openTunnel(target: buildConnector.Options): Promise<Socket> {
    // The library would throw from inside a socket's listener, where nobody can catch it.
    if (target.hostname.length > MAX_HOST_LENGTH) {
      throw new SourceError('ADDRESS_REFUSED', 'The host name is too long.');
    }
    const destination = { host: bareHost(target.hostname), port: portOf(target) };
    const { SocksClient } = await import('socks');
    // Dialled here because the library would drop the code that says why the proxy is out of reach.
    const socket = connect({ host: bareHost(hostname), port, noDelay: true });
    opening.add(socket);
    try {
      await once(socket, 'connect');
      await SocksClient.createConnection({
        command: 'connect',
        proxy: { type: 5, host: hostname, port, userId, password },
        destination,
        existing_socket: socket,
        timeout: limits.timeoutMs,
      }).catch((error: Error) => {
        throw explainHandshake(error.message, name, `${destination.host}:${destination.port}`);
      });
      return socket;
    } catch (error) {
      socket.destroy();
      throw error;
    } finally {
      opening.delete(socket);
    }
  }

  const tunnels = tunnelRoute(name, openTunnel, limits);
  return {
    ...tunnels,
    close() {
      for (const socket of opening) socket.destroy(new Error('The connection was closed.'));
      return tunnels.close();
    },
  };
}

/** The library's error is never kept as a cause: it carries the password. */
function explainHandshake(message: string, name: string, target: string): SourceError {
  if (/authentication/i.test(message)) {
    return new SourceError(
      'PROXY_REFUSED',
      `${name} refused the credentials; check the user name and password.`,
    );
  }
  if (/timed out/.test(message)) return new SourceError('TIMED_OUT', `${name} did not answer in time.`);
  const reason = /rejected connection - (\w+)/.exec(message)?.[1];
  if (reason === 'NotAllowed') {
    return new SourceError('PROXY_REFUSED', `${name} refused to connect to ${target}.`);
  }
  return new SourceError(
    'UNREACHABLE',
    reason ? `${name} could not reach ${target} (${reason}).` : `${name} did not answer as a SOCKS5 proxy.`,
  );
}
