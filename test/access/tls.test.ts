import { writeFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { createServer } from 'node:https';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { generate } from 'selfsigned';
import supertest from 'supertest';
import { expect, onTestFinished, test, vi } from 'vitest';
import WebSocket from 'ws';
import { examine } from '../../src/operations/index.js';
import { advanceClock, startTestApp, type TestApp } from '../support/app.js';
import { until, watch } from '../support/callers.js';
import { scratchFolder } from '../support/database.js';
import { createPeriodical } from '../../src/newsroom/periodicals/index.js';
import { givenArticles } from '../support/articles.js';

const LINKS = '{ periodicals { nodes { zipUrl } } }';

async function newCertificate() {
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'localhost' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 7, ip: '127.0.0.1' }] }],
  });
  return { cert, key };
}

function save({ cert, key }, folder = scratchFolder()) {
  const settings = { GLEANER_TLS_CERT: join(folder, 'cert.pem'), GLEANER_TLS_KEY: join(folder, 'key.pem') };
  writeFileSync(settings.GLEANER_TLS_CERT, cert);
  writeFileSync(settings.GLEANER_TLS_KEY, key);
  return settings;
}

async function givenIssue(app: TestApp) {
  await givenArticles(app, [{ text: 'Some words.' }]);
  return `/periodicals/${(await createPeriodical(app.ctx, { public: true })).id}.zip`;
}

async function linkAt(origin: string, ca: string, headers = {}) {
  const { body } = await supertest(origin).post('/graphql').ca(ca).set(headers).send({ query: LINKS });
  return body.data.periodicals.nodes[0].zipUrl;
}

test('with a certificate, requests, sockets and links use TLS', async () => {
  const pair = await newCertificate();
  const app = await startTestApp(save(pair));
  const path = await givenIssue(app);
  expect(app.origin).toMatch(/^https:/);
  expect(await linkAt(app.origin, pair.cert)).toBe(`${app.origin}${path}`);
  expect((await supertest(app.origin).get('/feed.atom').ca(pair.cert).buffer()).text).toContain(
    `${app.origin}/articles/`,
  );
  await expect(fetch(`${app.origin.replace('https', 'http')}/healthz`)).rejects.toThrow();

  class TrustingSocket extends WebSocket {
    constructor(url: string, protocol: string) {
      super(url, protocol, { ca: pair.cert });
    }
  }
  const seen = watch(app.origin, 'subscription { newsroomEvent { type } }', undefined, TrustingSocket);
  await until(() => expect(seen.end).toBe('UNAUTHENTICATED'));
});

test('a renewed certificate is taken up, but not before its key is there', async () => {
  const [old, renewed, folder] = [await newCertificate(), await newCertificate(), scratchFolder()];
  const timers = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => timers.mockRestore());
  const { origin } = await startTestApp(save(old, folder));
  const passMinute = () => timers.mock.calls.forEach(([tick, period]) => period === 60_000 && tick());

  save({ cert: renewed.cert, key: old.key }, folder);
  passMinute();
  await supertest(origin).get('/healthz').ca(old.cert).expect(200);
  save(renewed, folder);
  passMinute();
  await supertest(origin).get('/healthz').ca(renewed.cert).expect(200);
});

test('half a pair, a missing or empty file and a wrong key stop the start, naming the settings', async () => {
  const [pair, other] = [await newCertificate(), await newCertificate()];
  for (const settings of [
    { ...save(pair), GLEANER_TLS_KEY: '' },
    { ...save(pair), GLEANER_TLS_KEY: join(scratchFolder(), 'none.pem') },
    save({ cert: '', key: pair.key }),
    save({ cert: pair.cert, key: other.key }),
  ]) {
    await expect(startTestApp(settings)).rejects.toThrow('GLEANER_TLS_CERT and GLEANER_TLS_KEY');
  }
});

test('behind a trusted proxy that ends TLS, links are secure, and the cache keeps them apart', async () => {
  const pair = await newCertificate();
  const app = await startTestApp();
  const path = await givenIssue(app);
  const proxy = createServer(pair, (request, response) => {
    const headers = { ...request.headers, 'x-forwarded-proto': 'https' };
    const onward = forward(app.origin + request.url, { method: request.method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    request.pipe(onward);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const host = `127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  for (let round = 0; round < 3; round++) {
    expect(await linkAt(app.origin, '', { host })).toBe(`http://${host}${path}`);
    expect(await linkAt(`https://${host}`, pair.cert)).toBe(`https://${host}${path}`);
  }
});

test("a stranger's X-Forwarded-Proto is ignored", async () => {
  const app = await startTestApp({ GLEANER_TRUST_PROXY: '192.0.2.1' });
  const path = await givenIssue(app);
  expect(await linkAt(app.origin, '', { 'x-forwarded-proto': 'https' })).toBe(`${app.origin}${path}`);
});

test('the doctor tells when the certificate has expired', async () => {
  const { ctx } = await startTestApp(save(await newCertificate()));
  const verdict = async () => (await examine(ctx)).find(({ subject }) => subject === 'certificate').verdict;
  expect(await verdict()).toBe('ok');
  advanceClock(400 * 86_400_000);
  expect(await verdict()).toBe('fault');
});
