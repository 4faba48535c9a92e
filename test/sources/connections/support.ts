import dns from 'node:dns/promises';
import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { createServer, type AddressInfo } from 'node:net';
import tls from 'node:tls';
import { generate } from 'selfsigned';
import { expect, onTestFinished, vi } from 'vitest';
import type { WebReply } from '../../../src/sources/connection.js';
import {
  ProxyConnection,
  StraightConnection,
  type ConnectionOptions,
  type ProxySettings,
} from '../../../src/sources/connections/index.js';
import { SourceError } from '../../../src/sources/source-error.js';

export function straight(options: ConnectionOptions = {}) {
  const connection = new StraightConnection({ allowHosts: ['127.0.0.1'], ...options });
  onTestFinished(() => connection.close());
  return connection;
}

export function proxied(proxy: ProxySettings, options: ConnectionOptions = {}) {
  const connection = new ProxyConnection(proxy, { allowHosts: ['127.0.0.1'], ...options });
  onTestFinished(() => connection.close());
  return connection;
}

export const textOf = (reply: WebReply) => Buffer.from(reply.bytes).toString();

/** "FAULT: message" of a request that must fail. */
export async function failureOf(request: Promise<unknown>): Promise<string> {
  const error = await request.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SourceError);
  return `${(error as SourceError).fault}: ${(error as SourceError).message}`;
}

/** Stands in for DNS: these names are 127.0.0.1, and no other exists. */
export function resolveToLoopback(...names: string[]) {
  const lookup = vi.spyOn(dns, 'lookup').mockImplementation((async (name: string) => {
    if (names.includes(name)) return [{ address: '127.0.0.1', family: 4 }];
    throw Object.assign(new Error('not found'), { code: 'ENOTFOUND' });
  }) as never);
  onTestFinished(() => lookup.mockRestore());
  return lookup;
}

/** A loopback port that was ours a moment ago and is now closed. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Serves HTTPS with a new certificate for 127.0.0.1 and news.test. */
export async function serveTls(handler: RequestListener, { trusted = true } = {}): Promise<string> {
  const altNames = [
    { type: 7 as const, ip: '127.0.0.1' },
    { type: 2 as const, value: 'news.test' },
  ];
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'news.test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  if (trusted) {
    const connect = tls.connect;
    const trusting = (options: tls.ConnectionOptions) => connect({ ...options, ca: cert });
    const spy = vi.spyOn(tls, 'connect').mockImplementation(trusting as never);
    onTestFinished(() => spy.mockRestore());
  }
  const server = createTlsServer({ cert, key }, handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
