import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../support/loopback.js';
import { failureOf, freePort, proxied, serveTls, textOf } from './support.js';

// tinyproxy's configuration takes few other characters in a login.
const login = { username: 'desk', password: 'pass-1.2_3' };

async function startTinyproxy() {
  const address = { host: '127.0.0.1', port: await freePort() };
  const folder = await mkdtemp(join(tmpdir(), 'gleaner-tinyproxy-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const config = join(folder, 'tinyproxy.conf');
  await writeFile(
    config,
    `Listen ${address.host}\nPort ${address.port}\nTimeout 30\nBasicAuth ${login.username} ${login.password}\n`,
  );
  const child = spawn('tinyproxy', ['-d', '-c', config], { stdio: 'ignore' });
  await once(child, 'spawn');
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitFor(() => once(connect(address).end(), 'connect'), { timeout: 20_000 });
  return address;
}

describe.each([
  { scheme: 'http', serveSite: serve },
  { scheme: 'https', serveSite: serveTls },
])('$scheme through tinyproxy', ({ scheme, serveSite }) => {
  test('requests in a row succeed, redirects and bodies included', async () => {
    const site = await serveSite((request, response) => {
      if (request.url === '/old') response.writeHead(308, { location: '/new' }).end();
      else request.pipe(response);
    });
    const connection = proxied({ ...(await startTinyproxy()), ...login });
    for (let count = 0; count < 20; count++) {
      const reply = await connection.connect(`${site}/old`, { method: 'POST', body: 'новини' });
      expect([textOf(reply), reply.movedTo]).toEqual(['новини', `${site}/new`]);
    }
  });

  test('a wrong or missing password is the proxy refusing the credentials', async () => {
    const site = await serveSite((_, response) => response.end());
    const proxy = await startTinyproxy();
    for (const settings of [proxy, { ...proxy, ...login, password: 'wrong' }]) {
      expect(await failureOf(proxied(settings).connect(site))).toMatch(
        /^PROXY_REFUSED: .*refused the credentials/,
      );
    }
  });

  test("the site's own 401 is a reply", async () => {
    const site = await serveSite((_, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic' }).end(),
    );
    expect((await proxied({ ...(await startTinyproxy()), ...login }).connect(site)).status).toBe(401);
  });

  test('a site that is down is reported as out of reach of the proxy', async () => {
    const connection = proxied({ ...(await startTinyproxy()), ...login });
    const failure = await failureOf(connection.connect(`${scheme}://127.0.0.1:${await freePort()}`));
    expect(failure).toMatch(/^UNREACHABLE: The proxy .* could not reach/);
  });
});
