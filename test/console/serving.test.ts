import supertest from 'supertest';
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';

test('browsers get the console at any of its addresses, under a strict policy, with cacheable files', async () => {
  const server = supertest((await startTestApp()).origin);
  const home = await server.get('/').expect(200);
  const deep = await server.get('/read/7?from=mail').accept('text/html').expect(200);
  const nonces = [home, deep].map(({ headers, text }) => {
    const policy = headers['content-security-policy'];
    expect(policy).toContain("default-src 'none'; script-src 'self';");
    expect(policy).not.toContain('unsafe');
    const [, nonce] = /'nonce-(.+?)'/.exec(policy);
    expect(text).toContain(`nonce="${nonce}"`);
    return nonce;
  });
  expect(nonces[0]).not.toBe(nonces[1]);

  const files = home.text.match(/\/console\/[^"]+/g);
  expect(files).toHaveLength(3);
  for (const file of files) {
    const packed = await server.get(file).buffer().expect(200).expect('content-encoding', 'gzip');
    const plain = await server.get(file).set('accept-encoding', 'gzip;q=0').buffer().expect(200);
    expect(packed.headers['cache-control']).toContain('immutable');
    expect(plain.headers['content-encoding']).toBeUndefined();
    expect(plain.text ?? plain.body).toEqual(packed.text ?? packed.body);
  }

  await server.get('/read/7').accept('application/json').expect(404);
  await server.get('/console/gone-12345678.js').expect(404);
  await server.get('/console/..%2Fsrc%2Findex.js').accept('text/html').expect(404);
});
