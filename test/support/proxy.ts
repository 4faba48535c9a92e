import { once } from 'node:events';
import { createServer, request, type IncomingMessage } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

const LOOPBACK = '127.0.0.1';

export interface TestProxy {
  host: string;
  port: number;
  /** Every request that came, refused ones too. `login` is the decoded "user:password". */
  requests: { method: string; target: string; login?: string }[];
}

/**
 * Runs an HTTP proxy on loopback until the test ends; given a login, it answers 407 to any other.
 * It takes every host name to mean 127.0.0.1, so nothing leaves the machine.
 */
export async function startProxy(login?: { username: string; password: string }): Promise<TestProxy> {
  const requests: TestProxy['requests'] = [];
  const sockets = new Set<Socket>();

  function admits({ method = '', url = '', headers }: IncomingMessage): boolean {
    const token = headers['proxy-authorization']?.replace('Basic ', '');
    const given = token && Buffer.from(token, 'base64').toString();
    requests.push({ method, target: url, login: given });
    return !login || given === `${login.username}:${login.password}`;
  }

  const server = createServer((incoming, outgoing) => {
    if (!admits(incoming)) return void outgoing.writeHead(407, { 'proxy-authenticate': 'Basic' }).end();
    const url = URL.parse(incoming.url ?? '');
    if (!url) return void outgoing.writeHead(400).end();
    const { 'proxy-authorization': _login, ...headers } = incoming.headers;
    const path = url.pathname + url.search;
    const onward = request({
      host: LOOPBACK,
      port: url.port,
      method: incoming.method,
      path,
      headers,
      agent: false,
    });
    onward.on('response', (reply) => {
      reply.on('error', () => outgoing.destroy());
      reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
    });
    onward.on('error', () => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end()));
    outgoing.on('close', () => onward.destroy());
    incoming.pipe(onward);
  });

  server.on('connect', (incoming, client) => {
    client.on('error', () => client.destroy());
    if (!admits(incoming)) return void client.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const onward = connect(Number(incoming.url?.split(':').at(-1)), LOOPBACK, () => {
      client.write('HTTP/1.1 200 Connection Established\r\n\r\n');
      client.pipe(onward).pipe(client);
    });
    onward.on('error', () => client.end(onward.bytesRead ? '' : 'HTTP/1.1 502 Bad Gateway\r\n\r\n'));
    client.on('close', () => onward.destroy());
  });

  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { host: LOOPBACK, port: (server.address() as AddressInfo).port, requests };
}
