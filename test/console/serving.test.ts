import supertest from 'supertest';
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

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

test("an article's own address is the console, holding the article for clients that run no script", async () => {
  const app = await startTestApp();
  const html = '<p title="</noscript>">It costs $& more.</p>';
  const [open, closed] = await givenArticles(app, [
    { title: 'Fares <b> $&', text: 'It costs "more".', html },
    { title: 'For staff', isPublic: false },
  ]);
  const server = supertest(app.origin);
  const { text } = await server.get(`/articles/${open}`).expect(200);
  expect(text).toContain('<title>Fares &lt;b&gt; $&amp;</title>');
  expect(text).toContain('content="It costs &quot;more&quot;."');
  expect(text).toContain('It costs $& more.</p></noscript>');
  expect(text.match(/<\/noscript/g)).toHaveLength(1);

  const missing = await server.get(`/articles/${closed}`).accept('text/html').expect(404);
  expect(missing.text).toContain('/console/main-');
  expect(missing.text).not.toContain('For staff');
});
