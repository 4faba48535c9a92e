import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { serve } from '../../support/loopback.js';
import { failureOf, straight, textOf } from './support.js';

/** "/301/302/200" answers 301 to "/302/200", and so on; "?to=" overrides the target. */
async function serveStatuses() {
  const seen: { method?: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const site = await serve(async (request, response) => {
    seen.push({ method: request.method, headers: request.headers, body: await text(request) });
    const url = new URL(request.url!, site);
    const [, status, ...rest] = url.pathname.split('/');
    response
      .writeHead(Number(status), { location: url.searchParams.get('to') ?? `/${rest.join('/')}` })
      .end();
  });
  return { site, seen };
}

const redirectTo = (site: string, target: string) => `${site}/301?to=${encodeURIComponent(target)}`;

test.each([
  ['/200', undefined],
  ['/301/200', '/200'],
  ['/308/301/304', '/304'],
  ['/301/302/200', '/302/200'],
  ['/302/301/200', undefined],
  ['/307/200', undefined],
  ['/301/404', undefined],
])('%s has moved to %s', async (path, movedTo) => {
  const { site } = await serveStatuses();
  const reply = await straight().connect(site + path);
  expect(reply.url).toBe(site + path.slice(-4));
  expect(reply.movedTo).toBe(movedTo && site + movedTo);
});

test.each([
  ['POST', 301, 'GET'],
  ['POST', 302, 'GET'],
  ['PUT', 303, 'GET'],
  ['PUT', 302, 'PUT'],
  ['POST', 307, 'POST'],
  ['POST', 308, 'POST'],
] as const)('%s answered with %i goes on as %s', async (method, status, next) => {
  const { site, seen } = await serveStatuses();
  await straight().connect(`${site}/${status}/200`, {
    method,
    body: 'q',
    headers: { 'Content-Type': 'text/plain' },
  });
  const sent = [seen[1]!.method, seen[1]!.body, seen[1]!.headers['content-type']];
  expect(sent).toEqual(next === 'GET' ? ['GET', '', undefined] : [method, 'q', 'text/plain']);
});

test('a redirect is the reply when following is off', async () => {
  const { site } = await serveStatuses();
  const reply = await straight().connect(`${site}/301/200`, { followRedirects: false });
  expect(reply).toMatchObject({ status: 301, headers: { location: '/200' }, movedTo: undefined });
});

test('ten redirects are followed, and eleven are not', async () => {
  const { site } = await serveStatuses();
  expect((await straight().connect(`${site}${'/302'.repeat(10)}/200`)).status).toBe(200);
  expect(await failureOf(straight().connect(`${site}${'/302'.repeat(11)}/200`))).toMatch(
    /more than 10 times/,
  );
});

test('a loop is called a loop', async () => {
  const site = await serve((request, response) => {
    response.writeHead(302, { location: request.url === '/a' ? '/b' : '/a', 'set-cookie': 'same=1' }).end();
  });
  expect(await failureOf(straight().connect(site))).toMatch(/^BAD_REPLY: .*in a loop/);
});

test('a redirect to another scheme is refused', async () => {
  const { site } = await serveStatuses();
  expect(await failureOf(straight().connect(redirectTo(site, 'data:,x')))).toMatch(
    /^ADDRESS_REFUSED: .*redirects/,
  );
});

test('an unescaped UTF-8 Location is followed', async () => {
  const site = await serve((request, response) => {
    if (request.url === '/') {
      request.socket.end('HTTP/1.1 302 Found\r\nLocation: /новини\r\nConnection: close\r\n\r\n');
    } else response.end(decodeURI(request.url!));
  });
  expect(textOf(await straight().connect(site))).toBe('/новини');
});

test('credentials stay with the first origin, and do not return once the chain has left it', async () => {
  const [home, away] = [await serveStatuses(), await serveStatuses()];
  const reply = await straight().connect(
    redirectTo(home.site, redirectTo(home.site, redirectTo(away.site, `${home.site}/200`))),
    {
      headers: { Authorization: 'Bearer SECRET', Cookie: 'a=SECRET', Accept: 'text/xml' },
      credentials: { 'X-Key': 'SECRET' },
    },
  );
  expect(home.seen[1]!.headers).toMatchObject({
    authorization: 'Bearer SECRET',
    cookie: 'a=SECRET',
    'x-key': 'SECRET',
  });
  expect(JSON.stringify([away.seen[0], home.seen[2]])).not.toContain('SECRET');
  expect(away.seen[0]!.headers.accept).toBe('text/xml');
  expect(reply.status).toBe(200);
});

test('a move to another origin is not offered for storing when credentials would go with it', async () => {
  const [home, away] = [await serveStatuses(), await serveStatuses()];
  const url = redirectTo(home.site, `${away.site}/200`);
  expect((await straight().connect(url)).movedTo).toBe(`${away.site}/200`);
  expect((await straight().connect(url, { credentials: { 'x-key': 'SECRET' } })).movedTo).toBeUndefined();
});

test('a login in the address becomes Basic auth for that origin alone', async () => {
  const [home, away] = [await serveStatuses(), await serveStatuses()];
  const withLogin = home.site.replace('//', '//desk:p%40ss%@');
  const reply = await straight().connect(`${withLogin}/301/200`);
  expect(home.seen[1]!.headers.authorization).toBe(`Basic ${btoa('desk:p@ss%')}`);
  expect(reply).toMatchObject({ url: `${home.site}/200`, movedTo: `${withLogin}/200` });

  const elsewhere = await straight().connect(redirectTo(withLogin, `${away.site}/200`));
  expect(away.seen[0]!.headers.authorization).toBeUndefined();
  expect(elsewhere.movedTo).toBe(`${away.site}/200`);
});

test('a cookie check passes within one chain, and the cookie is then forgotten', async () => {
  const cookies: unknown[] = [];
  const site = await serve((request, response) => {
    cookies.push(request.headers.cookie);
    if (request.headers.cookie?.includes('seen=yes')) response.end();
    else {
      response
        .writeHead(301, { location: '/', 'set-cookie': ['seen=yes; Path=/', 'far=1; Path=/far'] })
        .end();
    }
  });
  const connection = straight();
  expect(await connection.connect(site)).toMatchObject({ status: 200, movedTo: undefined });
  await connection.connect(site, { headers: { cookie: 'seen=no; own=1' } });
  expect(cookies).toEqual([undefined, 'seen=yes', 'seen=no; own=1', 'own=1; seen=yes']);
});
