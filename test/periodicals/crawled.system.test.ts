import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { startNewsroom } from '../gathering/newsroom.js';
import { openBrowser } from '../support/browser.js';
import { gleaner } from '../support/cli.js';
import { serveNewspaper } from '../support/site.js';
import { scratchFolder } from './support.js';

test('a crawled site reads in a browser with the network off', { timeout: 240_000 }, async () => {
  const newsroom = await startNewsroom();
  const { origin, stories } = await serveNewspaper();
  const id = await newsroom.add({ adapter: 'crawler', url: origin, keepImages: true, config: { depth: 3 } });
  expect(await newsroom.run(id)).toMatchObject({ error: null, stored: 6 });
  const out = scratchFolder();
  expect(await gleaner(['periodical', '--out', out], newsroom.environment)).toMatchObject({ status: 0 });

  const { page, requested, failed } = await openBrowser({ offline: true });
  const articles = readdirSync(out).filter((name) => name.startsWith('article-'));
  expect(articles).toHaveLength(6);
  for (const name of articles) {
    await page.goto(pathToFileURL(join(out, name)).href);
    expect(await page.evaluate('document.images[0].naturalWidth')).toBe(1);
  }
  await page.goto(pathToFileURL(join(out, 'index.html')).href);
  await page.click(`.teaser >> text=${stories['/news/ferry']}`);
  await page.click('.body a >> text=the comet');
  await page.waitForSelector(`h1 >> text=${stories['/science/comet']}`);
  expect(failed).toEqual([]);
  expect(requested.filter((url) => !url.startsWith('file:'))).toEqual([]);
});
