import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ensureAdmin } from '../../src/accounts/index.js';
import { openApp } from '../../src/app/open-app.js';
import { startApi, startMonitoring } from '../../src/app/serve.js';
import { readConfig } from '../../src/platform/config.js';
import { emptyDatabase, scratchFolder } from '../support/database.js';
import { serve } from '../support/loopback.js';

const WRONG_VALUES = {
  DATABASE_URL: ['mysql://me:hunter2@127.0.0.1/news', 'postgres://me:hunter2@127.0.0.1:port/news'],
  HOST: ['127.0.0.1:4000', 'http://localhost'],
  PORT: ['web', '-1', '65536', '80.5', ' ', '0x50'],
  GLEANER_PUBLIC_URL: ['example.org', 'ftp://example.org', 'https://example.org/?a=1'],
  GLEANER_ARTICLE_URL: ['https://example.org/news', '/news/{slug}'],
  GLEANER_FRONTEND_URL: ['example.org'],
  SMTP_URL: ['me:hunter2@example.org', 'https://example.org'],
  GLEANER_MAIL_FROM: ['The desk', '@', 'a@example.org\nBcc: b@example.org'],
  GLEANER_ADMIN_EMAIL: ['admin'],
  GLEANER_ADMIN_PASSWORD: ['hunter2'],
  GLEANER_ALLOW_HOSTS: ['10.0.0.0/33', 'http://me:hunter2@intranet', 'intranet:99999'],
  GLEANER_PLUGINS: ['./no-such-plugin.mjs'],
  GLEANER_CORS_ORIGINS: ['example.org', 'https://example.org/news', 'https://*.example.org'],
  GLEANER_TRUST_PROXY: ['true', '1', '10.0.0.0/33', 'loopback, gateway'],
  GLEANER_CACHE_MB: ['-1', '64MB', '1000000'],
  GLEANER_CDN_SECONDS: ['-1', '3601'],
  GLEANER_SECRET_KEY: ['hunter2'],
  GLEANER_SESSION_HOURS: ['0', '9000', 'Infinity'],
  GLEANER_REGISTRATION: ['yes'],
  GLEANER_COMMENTS_PER_HOUR: ['0', '1.5', '9999999999'],
  GLEANER_RUN_SECONDS: ['0', '86401'],
  STRIPE_API_URL: ['stripe'],
  GLEANER_METRICS_HOST: ['local host'],
  GLEANER_METRICS_PORT: ['65536'],
  GLEANER_LOG_LEVEL: ['verbose'],
  HTTP_PROXY: ['ftp://me:hunter2@127.0.0.1'],
  HTTPS_PROXY: ['http://me:hunter2@127.0.0.1:99999'],
};

async function faultOf(settings: Record<string, string>) {
  const environment = { ...(await emptyDatabase()), PORT: '0', ...settings };
  let app;
  try {
    app = await openApp(readConfig(environment));
    await ensureAdmin(app.ctx);
    await startMonitoring(app);
    await startApi(app);
    return 'It started.';
  } catch (error) {
    return error.message;
  } finally {
    await app?.close();
  }
}

test.for(Object.entries(WRONG_VALUES))(
  'a wrong %s is named, and shows no password',
  async ([name, values]) => {
    for (const value of values) {
      const fault = await faultOf({ [name]: value });
      expect(fault, value).toContain(name);
      expect(fault).not.toContain('hunter2');
    }
  },
);

test('a port in use, a file for a folder and half of a pair are named too', async () => {
  const { port } = new URL(await serve(() => undefined));
  expect(await faultOf({ PORT: port })).toMatch(/PORT.*in use/);
  expect(await faultOf({ GLEANER_METRICS_PORT: port })).toMatch(/GLEANER_METRICS_PORT.*in use/);
  const file = join(scratchFolder(), 'file');
  writeFileSync(file, '');
  expect(await faultOf({ DATABASE_URL: '', GLEANER_DATA_DIR: file })).toContain('GLEANER_DATA_DIR');
  expect(await faultOf({ STRIPE_SECRET_KEY: 'key' })).toContain('STRIPE_WEBHOOK_SECRET');
});

test('usual ways of writing a value are understood', () => {
  const config = readConfig({
    PORT: '8080 ',
    HOST: '::',
    GLEANER_CACHE_MB: '0',
    GLEANER_SESSION_HOURS: '',
    GLEANER_MAIL_FROM: 'The desk <desk@example.org>',
    GLEANER_CORS_ORIGINS: 'https://Example.org:443/, capacitor://localhost,',
    GLEANER_TRUST_PROXY: 'loopback, 10.0.0.0/8, fd00::/8',
  });
  expect(config).toMatchObject({
    port: 8080,
    cacheMegabytes: 0,
    sessionHours: 168,
    corsOrigins: ['https://example.org', 'capacitor://localhost'],
    trustedProxies: ['loopback', '10.0.0.0/8', 'fd00::/8'],
  });
});
