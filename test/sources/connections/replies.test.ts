import type { ServerResponse } from 'node:http';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { serve } from '../../support/loopback.js';
import { failureOf, freePort, resolveToLoopback, serveTls, straight, textOf } from './support.js';

const ENCODINGS: [string, (text: string) => Buffer][] = [
  ['gzip', gzipSync],
  ['deflate', deflateSync],
  ['Deflate', deflateRawSync],
  ['br', brotliCompressSync],
  ['gzip, br', (text) => brotliCompressSync(gzipSync(text))],
  ['none', (text) => Buffer.from(text)],
];

test.each([200, 304, 404, 429, 503])('status %i is a reply with its headers', async (status) => {
  const site = await serve((request, response) => {
    const headers = {
      ETag: request.headers['if-none-match'],
      'Content-Type': 'text/xml',
      'Content-Encoding': 'gzip',
    };
    response.writeHead(status, headers).end();
  });
  const reply = await straight().connect(site, { headers: { 'If-None-Match': 'W/"é"' } });
  expect(reply).toMatchObject({ status, contentType: 'text/xml', headers: { etag: 'W/"é"' } });
});

test.each(ENCODINGS)('a body in %s is decoded, and capped by its decoded size', async (encoding, encode) => {
  const body = 'a'.repeat(5000);
  const site = await serve((_, response) =>
    response.writeHead(200, { 'content-encoding': encoding }).end(encode(body)),
  );
  expect(textOf(await straight({ maxBytes: 5000 }).connect(site))).toBe(body);
  expect(await failureOf(straight({ maxBytes: 4999 }).connect(site))).toMatch(/^TOO_LARGE: .*4,999 bytes/);
});

test.each([
  ['a stated length', 'Content-Length: 50\r\n\r\nhalf'],
  ['a stated length on a closing socket', 'Connection: close\r\nContent-Length: 50\r\n\r\nhalf'],
  ['chunks', 'Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n'],
  ['chunks on a closing socket', 'Connection: close\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n'],
  [
    'gzip',
    `Connection: close\r\nContent-Encoding: gzip\r\n\r\n${gzipSync('whole').toString('latin1', 0, 14)}`,
  ],
])('a body that is cut short is an error: %s', async (_, rest) => {
  const site = await serve((request) => request.socket.end(`HTTP/1.1 200 OK\r\n${rest}`, 'latin1'));
  expect(await failureOf(straight().connect(site))).toMatch(/cut short|before the reply was complete/);
});

function drip(response: ServerResponse) {
  const timer = setInterval(() => response.write('.'), 5);
  response.on('close', () => clearInterval(timer));
}

test.each([
  ['a silent server', () => {}],
  ['a dripping body', drip],
])('%s ends at the timeout', async (_, answer) => {
  const site = await serve((_, response) => answer(response));
  expect(await failureOf(straight({ timeoutMs: 50 }).connect(`${site}/?key=SECRET`))).toBe(
    `TIMED_OUT: The request to ${new URL(site).host} timed out after 0.05 s.`,
  );
});

test('a DNS lookup that never answers ends at the timeout', async () => {
  resolveToLoopback().mockReturnValue(new Promise(() => {}));
  expect(await failureOf(straight({ timeoutMs: 20 }).connect('http://news.test'))).toMatch(/^TIMED_OUT/);
});

test('an abort or a close cancels a request under way', async () => {
  const controller = new AbortController();
  const connection = straight();
  const site = await serve((request) => (request.url === '/abort' ? controller.abort() : connection.close()));
  expect(await failureOf(connection.connect(`${site}/abort`, { signal: controller.signal }))).toMatch(
    /cancelled/,
  );
  expect(await failureOf(connection.connect(site))).toMatch(/connection was closed/);
  expect(await failureOf(connection.connect(site))).toMatch(/cancelled/);
});

test('each network failure names its cause', async () => {
  resolveToLoopback();
  const plain = await serve((request) => request.socket.end('hello\r\n\r\n'));
  const untrusted = await serveTls((_, response) => response.end(), { trusted: false });
  const causeAt = (url: string, headers = {}) => failureOf(straight().connect(url, { headers }));
  expect(await causeAt('http://missing.test')).toBe('UNREACHABLE: missing.test was not found in DNS.');
  expect(await causeAt(`http://127.0.0.1:${await freePort()}`)).toMatch(/refused the connection/);
  expect(await causeAt(untrusted)).toMatch(/TLS certificate that is not trusted/);
  expect(await causeAt(plain.replace('http', 'https'))).toMatch(/failed the TLS handshake/);
  expect(await causeAt(plain)).toMatch(/^BAD_REPLY: .*not valid HTTP/);
  expect(await causeAt(plain, { 'x-key': 'a\nb' })).toMatch(/header has an invalid name or value/);
});

test('any server that answers is connectible, over TLS too', async () => {
  const site = await serveTls((_, response) => response.writeHead(405).end());
  expect(await straight().isConnectible(site)).toBe(true);
  expect(await straight().isConnectible('not an address')).toBe(false);
});

test('requests to one host reuse its sockets and carry the user agent', async () => {
  const sockets = new Set();
  const site = await serve((request, response) => {
    sockets.add(request.socket);
    response.end(request.headers['user-agent']);
  });
  const connection = straight({ userAgent: 'Desk/1' });
  for (let count = 0; count < 20; count++) expect(textOf(await connection.connect(site))).toBe('Desk/1');
  expect(sockets.size).toBeLessThanOrEqual(2);
});

test.each([
  ['GET', 'answered'],
  ['POST', 'failed'],
] as const)('when the server drops a kept socket, a %s is %s', async (method, outcome) => {
  const used = new Set();
  const site = await serve((request, response) => {
    if (used.has(request.socket)) request.socket.end();
    else response.end();
    used.add(request.socket);
  });
  const connection = straight();
  const outcomes = [];
  for (let count = 0; count < 8; count++) {
    outcomes.push(
      await connection.connect(site, { method }).then(
        () => 'answered',
        () => 'failed',
      ),
    );
  }
  expect(new Set(outcomes)).toEqual(new Set(['answered', outcome]));
});
