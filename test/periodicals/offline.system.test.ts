import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { OTHER_STORY, startNewsroom, STORY } from '../gathering/newsroom.js';
import { openBrowser } from '../support/browser.js';
import { gleaner } from '../support/cli.js';
import { serveImages } from '../support/images.js';
import { createIssue, scratchFolder } from './support.js';

const SLOW = { timeout: 240_000 };

test('a periodical opens in a browser with the network off, and no request fails', SLOW, async () => {
  const newsroom = await startNewsroom();
  const { origin } = await serveImages();
  const feed = await newsroom.addFeed([
    {
      title: 'Harbour',
      text: `<p>${STORY} <a href="https://example.org/apples">The apple crop</a></p><img src="${origin}/1.png">
        <img src="${origin}/gone" alt="A chart"><video src="${origin}/film.mp4" poster="${origin}/2.png"></video>`,
    },
    {
      title: 'Apples',
      link: 'https://example.org/apples',
      text: `${OTHER_STORY}<img src="${origin}/3.png">`,
    },
  ]);
  await feed.gather();
  const out = scratchFolder();
  expect(await gleaner(['periodical', '--out', out], newsroom.environment)).toMatchObject({ status: 0 });

  const { page, requested, failed } = await openBrowser({
    offline: true,
    viewport: { width: 360, height: 700 },
  });
  const pages = readdirSync(out).filter((name) => name.endsWith('.html'));
  expect(pages).toHaveLength(3);
  for (const name of pages) {
    await page.goto(pathToFileURL(join(out, name)).href);
    expect(
      await page.evaluate('[...new Set([...document.images].map((image) => image.naturalWidth))]'),
    ).toEqual([300]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  }
  await page.goto(pathToFileURL(join(out, 'index.html')).href);
  await page.click('.lead h2 a');
  await page.click('.body a >> text=The apple crop');
  await page.waitForSelector('h1 >> text=Apples');
  expect(failed).toEqual([]);
  expect(requested.filter((url) => !url.startsWith('file:'))).toEqual([]);
});

test('the EPUB passes epubcheck, however its articles nest their tags', SLOW, async () => {
  const newsroom = await startNewsroom();
  const webp = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64');
  const { origin } = await serveImages({ '/dot': webp });
  const names =
    `a abbr audio b blockquote caption dd details dfn div dl dt figcaption figure h1 h3 ins li ol p picture
    pre q rp rt ruby summary table tbody td tfoot th thead time tr ul video`.split(/\s+/);
  const piece = fc.oneof(
    fc
      .constantFrom(...names)
      .map((name) => `<${name} href="https://example.org/a b|c?d[]=%zz#e#f" colspan="0">`),
    fc.constantFrom(...names).map((name) => `</${name}>`),
    fc.constantFrom('word&nbsp;', ' ]]> ', 'слово', '<br>', '<hr>', '<wbr>', '<table><tr><td colspan="2">'),
    fc.constantFrom(
      `<img src="${origin}/1.png">`,
      `<img src="${origin}/dot">`,
      `<source src="${origin}/a.mp3">`,
    ),
  );
  const bodies = fc.sample(fc.array(piece, { minLength: 150, maxLength: 200 }), { numRuns: 30, seed: 4 });
  const feed = await newsroom.addFeed(
    bodies.map((pieces, index) => ({ title: `R&D "${index}"`, text: pieces.join('') })),
  );
  await feed.gather();
  const issue = await createIssue(newsroom.admin, {
    title: 'Tags & <more>',
    filter: { includeDuplicates: true },
  });
  expect(issue.articleCount).toBe(30);
  const book = join(scratchFolder(), 'issue.epub');
  writeFileSync(book, Buffer.from(await (await fetch(issue.epubUrl)).arrayBuffer()));

  // Debian installs the jar itself under this name.
  const { stdout } = await promisify(execFile)('sh', [
    '-c',
    'java -jar "$(command -v epubcheck)" "$0"',
    book,
  ]);
  expect(stdout).toContain('No errors or warnings detected');
});
