import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { gleaner } from '../support/cli.js';
import { rss, serveFeed, startNewsroom } from './newsroom.js';

test('add gathers a new or a known address, and fetch goes on past a broken source', async () => {
  const room = await startNewsroom();
  const broken = await room.addFeed();
  broken.answer = (_, response) => response.writeHead(404).end();
  const feed = await serveFeed([{ title: 'One' }]);
  const added = await gleaner(['add', feed.url, '--public'], room.environment);
  expect(added).toMatchObject({ status: 0, stdout: expect.stringContaining('1 found, 1 stored') });
  feed.entries.push({ title: 'Two' });
  expect((await gleaner(['add', feed.url], room.environment)).status).toBe(0);

  feed.entries.push({ title: 'Three' });
  const fetched = await gleaner(['fetch'], room.environment);
  expect(fetched).toMatchObject({ status: 1, stderr: expect.stringContaining('404') });
  expect(await room.publicArticles()).toHaveLength(3);
  expect(feed.requests).toHaveLength(3);
}, 120_000);

test('inspect reads a file or an address, and opens no database', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'gleaner-inspect-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const environment = { GLEANER_DATA_DIR: join(folder, 'data'), GLEANER_ALLOW_HOSTS: '127.0.0.1' };
  const feed = await serveFeed([{ title: 'One', link: '/one' }]);
  const file = join(folder, 'feed.xml');
  writeFileSync(file, rss(feed.entries));

  for (const args of [[feed.url], [file, '--url', feed.url]]) {
    const { items } = JSON.parse((await gleaner(['inspect', ...args], environment)).stdout);
    expect(items).toMatchObject([{ title: 'One', url: new URL('/one', feed.url).href }]);
  }
  const unknown = await gleaner(['inspect', file, '--adapter', 'telex'], environment);
  expect(unknown).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('telex') });
  expect(existsSync(environment.GLEANER_DATA_DIR)).toBe(false);
}, 120_000);
