import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { htmlPage, serveNewspaper, serveSite, storyPage } from '../support/site.js';
import { count, givenSource, link, teaser } from './crawling.js';

const urlset = (entries: string) =>
  `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">${entries}</urlset>`;

test('robots rules hold for links and redirects, and so do robots tags and headers', async () => {
  const site = await serveNewspaper();
  site.pages['/robots.txt'] =
    'User-agent: *\nDisallow: /\n\nUser-agent: Gleaner\nDisallow: /science/\nAllow: /science/$\nAllow: /science/bees';
  site.pages['/news/library'] = (response) => response.writeHead(302, { location: '/science/comet' }).end();
  site.pages['/news/ferry'] += '<meta name="robots" content="NOINDEX">';
  site.pages['/sport/'] += '<meta name="robots" content="nofollow">';
  site.pages['/news/timetable'] = (response) =>
    response.writeHead(200, { 'x-robots-tag': 'noindex' }).end(storyPage('Winter'));
  const { run, titles } = await givenSource(site.origin);
  await run();
  expect(await titles()).toEqual([site.stories['/science/bees']]);
  expect(count(site.requests, /comet|rowing/)).toBe(0);
});

test('a site whose robots.txt fails, or forbids the start page, is left alone', async () => {
  const site = await serveNewspaper();
  const { run } = await givenSource(site.origin);
  site.pages['/robots.txt'] = (response) => response.writeHead(503).end();
  expect((await run()).error).toMatch(/robots.txt cannot be read/);
  site.pages['/robots.txt'] = 'User-agent: *\nDisallow: /';
  expect((await run()).error).toMatch(/forbids the start page/);
  site.pages['/robots.txt'] = 'User-agent: *\nCrawl-delay: 86400';
  expect((await run()).error).toMatch(/crawl delay/);
  expect(new Set(site.requests)).toEqual(new Set(['/robots.txt']));
});

test('a crawl delay that outlasts the run leaves the rest for later, and is no failure', async () => {
  const site = await serveNewspaper();
  site.pages['/robots.txt'] = 'User-agent: *\nCrawl-delay: 1';
  const { run } = await givenSource(site.origin, {}, { GLEANER_RUN_SECONDS: '5' });
  expect((await run()).error).toBeNull();
  expect(site.requests.length).toBeLessThanOrEqual(4);
});

test('sitemaps give the stories that nothing links to: indexes, gzip and news', async () => {
  const site = await serveNewspaper();
  const loc = (path: string) => `<loc>${site.origin}${path}</loc>`;
  Object.assign(site.pages, {
    '/robots.txt': `Sitemap: ${site.origin}/maps.xml`,
    '/maps.xml': `<sitemapindex>${['/maps.xml', '/gone.xml', '/old.xml.gz', '/news.xml'].map((path) => `<sitemap>${loc(path)}</sitemap>`).join('')}</sitemapindex>`,
    '/old.xml.gz': gzipSync(
      urlset(
        ['/', '/about', '/sport/', '/news/ferry', '/1'].map((path) => `<url>${loc(path)}</url>`).join(''),
      ),
    ),
    '/news.xml': urlset(
      `<url>${loc('/2')}<news:news><news:publication_date>2026-05-04T10:00:00Z</news:publication_date></news:news></url>`,
    ),
    '/1': storyPage('Lighthouse gets a fresh coat'),
    '/2': storyPage('Bakery wins a county prize'),
  });
  const { run, articles } = await givenSource(site.origin);
  expect((await run()).stored).toBe(8);
  expect(await articles('title publishedAt')).toContainEqual({
    title: 'Bakery wins a county prize',
    publishedAt: '2026-05-04T10:00:00.000Z',
  });
  await run();
  expect(count(site.requests, /^\/[12]$|ferry/)).toBe(3);
});

test('calendars, session ids, tracking and endless paging cost few requests and store nothing twice', async () => {
  let visit = 0;
  const story = () => `/story;jsessionid=A${++visit}?sid=${visit}&PHPSESSID=b${visit}&utm_source=s${visit}`;
  const site = await serveSite({}, (path) => {
    if (path.startsWith('/story')) return storyPage('The only story on this site');
    if (/robots|sitemap/.test(path)) return undefined;
    const number = Number(/\d+$/.exec(path)?.[0] ?? 1) + 1;
    const traps = [
      link(`/list?page=${number}`, 'Next'),
      link(`/calendar/${number}`, 'May'),
      link(`/events?month=${number}`, 'Later'),
      link('loop/', 'Loop'),
    ];
    const body =
      teaser(story(), 'The only story on this site') +
      teaser(`/story?visitor=${visit}`, 'The only story once again');
    return htmlPage(
      'List',
      `${path === '/' ? body : teaser(story(), 'The only story on this site')}<p>${traps.join(' ')}</p>`,
    );
  });
  const { run, titles } = await givenSource(site.origin, { config: { depth: 10 } });
  await run();
  expect(site.requests.length).toBeLessThan(60);
  expect(count(site.requests, /^\/story$/)).toBe(1);
  expect(await titles()).toEqual(['The only story on this site']);
});

test('bad pages are reported and tried again, and never sink the run', async () => {
  const site = await serveNewspaper();
  const healthy = { ...site.pages };
  Object.assign(site.pages, {
    '/news/ferry': (response) => response.writeHead(500).end(),
    '/news/library': (response) => response.destroy(),
    '/news/timetable': htmlPage(
      'Sign in',
      '<h1>Sign in</h1><p>Sign in to continue reading.</p><form><input type="password"></form>',
    ),
    '/science/comet': `<html>${'<div>'.repeat(2000)}`,
    '/science/bees': (response) =>
      response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF-1.4'),
  });
  const { run } = await givenSource(site.origin);
  expect(await run()).toMatchObject({ error: null, stored: 1, skipped: { length: 4 } });
  Object.assign(site.pages, healthy, { '/': htmlPage('Empty', '') });
  expect(await run()).toMatchObject({ error: null, stored: 4 });
});

test('429 ends the run, and what was left is read afterwards', async () => {
  const site = await serveNewspaper();
  const ferry = site.pages['/news/ferry'];
  site.pages['/news/ferry'] = (response) => response.writeHead(429).end();
  const { run, titles } = await givenSource(site.origin);
  expect((await run()).error).toMatch(/fewer requests/);
  expect(site.requests.at(-1)).toBe('/news/ferry');
  site.pages['/news/ferry'] = ferry;
  await run();
  expect(await titles()).toHaveLength(6);
});
