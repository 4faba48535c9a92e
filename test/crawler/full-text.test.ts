import { expect, test } from 'vitest';
import { htmlPage, serveSite, storyPage } from '../support/site.js';
import { count, givenSource } from './crawling.js';

const entry = (url: string, title: string, brief = `A word on ${title}.`) =>
  `<item><title>${title}</title><link>${url}</link><guid>${title}</guid><description>${brief}</description></item>`;
const feed = (...entries: string[]) =>
  `<rss version="2.0"><channel><title>Feed</title>${entries.join('')}</channel></rss>`;
const fullText = (more = {}) => ({ adapter: 'rss', config: { fullText: true, ...more } });
const WALL = htmlPage(
  'Sign in',
  '<h1>Sign in</h1><p>Sign in to continue reading this and every other story.</p><input type="password">',
);

test('only new and changed entries are fetched, and a teaser never replaces a full text', async () => {
  const site = await serveSite({
    '/feed.xml': feed(entry('/a', 'Ferry')),
    '/a': storyPage('Night ferry returns'),
    '/b': storyPage('Rooftop bees survive'),
  });
  const { admin, id, run, articles } = await givenSource(`${site.origin}/feed.xml`, fullText());
  await run();
  site.pages['/feed.xml'] = feed(entry('/b', 'Bees'), entry('/a', 'Ferry'));
  expect(await run()).toMatchObject({ stored: 1, updated: 0 });
  expect(count(site.requests, /^\/a/)).toBe(1);

  const before = await articles();
  expect(before).toContainEqual({
    title: 'Ferry',
    url: `${site.origin}/a`,
    text: expect.stringContaining('the desk reports'),
  });
  site.pages['/feed.xml'] = feed(entry('/a', 'Ferry', 'Corrected.'));
  site.pages['/a'] = WALL;
  await run();
  await admin.ask(
    `mutation { updateSource(id: ${id}, input: { config: { selectors: { remove: ".ad" } } }) { id } }`,
  );
  await run();
  expect(await articles()).toEqual(before);

  site.pages['/a'] = storyPage(
    'Night ferry returns',
    '<p>The first crossing is on Monday, not on Sunday as we said.</p>',
  );
  expect(await run()).toMatchObject({ stored: 0, updated: 1 });
});

test("a failure or a wall keeps the feed's text, and is tried again although the feed is unchanged", async () => {
  const site = await serveSite({ '/feed.xml': feed(entry('/a', 'Ferry'), entry('/b', 'Bees')), '/b': WALL });
  const { run, articles } = await givenSource(`${site.origin}/feed.xml`, fullText());
  expect(await run()).toMatchObject({ error: null, stored: 2 });
  expect((await articles()).map(({ text }) => text).sort()).toEqual(['A word on Bees.', 'A word on Ferry.']);
  Object.assign(site.pages, {
    '/a': storyPage('Night ferry returns'),
    '/b': storyPage('Rooftop bees survive'),
  });
  expect(await run()).toMatchObject({ stored: 0, updated: 2 });
});

test('a long feed is stored at once and filled in over several runs; a preview fetches three pages', async () => {
  const entries = Array.from({ length: 53 }, (_, at) => entry(`/s${at}`, `Story ${at}`));
  const site = await serveSite({ '/feed.xml': feed(...entries) }, (path) =>
    storyPage(`Report ${path} of the day`),
  );
  const { admin, run } = await givenSource(`${site.origin}/feed.xml`, fullText());
  expect((await run()).stored).toBe(53);
  expect(count(site.requests, /^\/s/)).toBe(50);
  expect(await run()).toMatchObject({ stored: 0, updated: 3 });

  const input = { url: `${site.origin}/feed.xml`, ...fullText() };
  const { previewSource } = await admin.ask(
    'query($input: AddSourceInput!) { previewSource(input: $input) { found items { text } } }',
    { input },
  );
  expect(previewSource.found).toBe(53);
  expect(previewSource.items[0].text).toContain('the desk reports');
  expect(count(site.requests, /^\/s/)).toBe(56);
});

test("selectors override extraction, and the feed's login goes to its own origin only", async () => {
  const logins: Record<string, string | undefined> = {};
  const page = (name: string) => (response, request) => {
    logins[name] = request.headers.authorization;
    response.end(storyPage(name, `<div class="own">Only ${name}.<span class="ad">Buy</span></div>`));
  };
  const other = await serveSite({ '/b': page('linked'), '/c': page('redirected') });
  const site = await serveSite({
    '/feed.xml': feed(entry('/a', 'Ferry'), entry(`${other.origin}/b`, 'Bees'), entry('/c', 'Comet')),
    '/a': page('own'),
    '/c': (response) => response.writeHead(302, { location: `${other.origin}/c` }).end(),
  });
  const url = `${site.origin.replace('//', '//desk:secret@')}/feed.xml`;
  const { run, articles } = await givenSource(url, fullText({ selectors: { body: '.own', remove: '.ad' } }));
  await run();
  expect(logins).toEqual({ own: `Basic ${btoa('desk:secret')}`, linked: undefined, redirected: undefined });
  const stored = await articles();
  expect(stored.map(({ text }) => text).sort()).toEqual(['Only linked.', 'Only own.', 'Only redirected.']);
  expect(JSON.stringify(stored)).not.toContain('secret');
});
