import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';

/** A SOCKS5 proxy on loopback that wants this login. It takes every host to mean 127.0.0.1. */
export async function startSocks(login: { username: string; password: string }) {
  const targets: string[] = [];
  const sockets = new Set<Socket>();

  async function greet(client: Socket) {
    const next = async (): Promise<Buffer> => (await once(client, 'data'))[0];
    if (!(await next()).subarray(2).includes(2)) return client.end(Buffer.from([5, 0xff]));
    client.write(Buffer.from([5, 2]));
    const given = await next();
    const [username, password] = [given.subarray(2, 2 + given[1]), given.subarray(3 + given[1])].map(String);
    if (username !== login.username || password !== login.password) return client.end(Buffer.from([1, 1]));
    client.write(Buffer.from([1, 0]));
    const request = await next();
    targets.push(request[3] === 3 ? String(request.subarray(5, -2)) : request.subarray(4, -2).join('.'));
    const reply = (code: number) => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0]);
    const onward = connect(request.readUInt16BE(request.length - 2), '127.0.0.1', () => {
      client.write(reply(0));
      client.pipe(onward).pipe(client);
    });
    sockets.add(onward.on('error', () => client.end(reply(5))));
  }

  const server = createServer((client) => {
    sockets.add(client.on('error', () => client.destroy()));
    greet(client).catch(() => client.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  const address = {
    protocol: 'SOCKS5' as const,
    host: '127.0.0.1',
    port: (server.address() as AddressInfo).port,
  };
  return { address, targets };
}
