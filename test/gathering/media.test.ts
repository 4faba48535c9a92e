import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { expungeOrphanedMedia } from '../../src/articles/index.js';
import { expungeOldArticles } from '../../src/intake/index.js';
import { createIssue } from '../periodicals/support.js';
import { advanceClock } from '../support/app.js';
import { png, serveImages } from '../support/images.js';
import { serve } from '../support/loopback.js';
import { startProxy } from '../support/proxy.js';
import { serveSite } from '../support/site.js';
import { OTHER_STORY, startNewsroom, STORY } from './newsroom.js';

const HOUR = 3_600_000;
const WITH_MEDIA = '{ articles { nodes { id html imageUrl media { url hash type width height alt } } } }';
const WRITE = 'mutation ($html: String!) { createArticle(input: { title: "Ours", html: $html }) { id } }';
const statusOf = async (url: string, token?: string) =>
  (await fetch(url, { headers: token ? { authorization: `Bearer ${token}` } : {} })).status;
const titlesOf = (articles: { title: string }[]) => articles.map(({ title }) => title).sort();

test('a source keeps real images once each, and a bad one costs only itself', async () => {
  const newsroom = await startNewsroom();
  const { origin } = await serveImages({
    '/drawing': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>1</script></svg>',
    '/page': '<p>Not an image</p>',
    '/heavy': Buffer.concat([png(), Buffer.alloc(11 * 1024 * 1024)]),
    '/vast': png(0, 8000, 8000),
  });
  const bad = ['drawing', 'page', 'heavy', 'vast', 'gone'].map((name) => `<img src="${origin}/${name}">`);
  const text = `<p>${STORY}</p><img src="${origin}/1.png?a=1&amp;b=2" srcset="${origin}/2.png 2x" alt="Quay &amp; crane">
    <img src="${origin}/1.png">${bad.join('')}`;
  const feed = await newsroom.addFeed([{ title: 'Harbour', text }], { keepImages: true, public: true });
  expect(await feed.gather()).toMatchObject({ error: null, stored: 1 });

  const [{ html, media }] = (await newsroom.visitor.ask(WITH_MEDIA)).articles.nodes;
  expect(media).toMatchObject([
    { type: 'image/png', width: 300, height: 200, alt: 'Quay & crane' },
    { url: media[0].url },
  ]);
  expect(html).toContain(`<img src="${media[0].url}" alt="Quay &amp; crane">`);
  expect(html).toContain(`${origin}/gone`);
  expect(await newsroom.ctx.db.query('select hash from media')).toHaveLength(1);

  const reply = await fetch(media[0].url);
  expect(Buffer.from(await reply.arrayBuffer())).toEqual(png(1));
  expect(Object.fromEntries(reply.headers)).toMatchObject({
    'content-type': 'image/png',
    'x-content-type-options': 'nosniff',
    'content-security-policy': "default-src 'none'; sandbox",
    'cache-control': 'public, max-age=3600',
  });
  expect(
    (await fetch(media[0].url, { headers: { 'if-none-match': reply.headers.get('etag')! } })).status,
  ).toBe(304);

  await newsroom.update(feed.id, { public: false });
  expect(await statusOf(media[0].url)).toBe(404);
});

test('a private image needs a staff token or a fresh signature, and comes through the proxy', async () => {
  const newsroom = await startNewsroom();
  const { admin } = newsroom;
  const images = await serveImages();
  const proxy = await startProxy();
  const { addProxy } = await admin.ask(
    `mutation { addProxy(input: { name: "Desk", host: "127.0.0.1", port: ${proxy.port} }) { id } }`,
  );
  const text = `${STORY}<img src="${images.origin}/1.png"><img src="${images.origin}/2.png">`;
  const feed = await newsroom.addFeed([{ title: 'Harbour', text }], { proxyId: addProxy.id });
  await feed.gather();
  await newsroom.drainJobs();
  expect(images.requested).toEqual([]);
  await newsroom.update(feed.id, { keepImages: true });
  await newsroom.drainJobs();
  expect(JSON.stringify(proxy.requests)).toContain('/1.png');

  const [{ url }, other] = (await admin.ask(WITH_MEDIA)).articles.nodes[0].media;
  const [bare, query] = url.split('?');
  expect((await fetch(url)).headers.get('cache-control')).toBe('private, max-age=3600');
  expect(await statusOf(bare)).toBe(404);
  expect(await statusOf(bare, (await newsroom.signInAs('READER')).token)).toBe(404);
  expect(await statusOf(bare, admin.token)).toBe(200);
  expect(await statusOf(`${other.url.split('?')[0]}?${query}`)).toBe(404);
  advanceClock(2 * HOUR + 1000);
  expect(await statusOf(url)).toBe(404);
});

test('an image that fails is tried again later, four times, and a refused file is not', async () => {
  const { ctx, admin, addFeed, drainJobs } = await startNewsroom();
  const site = await serveSite({
    '/late.png': (response) => response.writeHead(503).end(),
    '/text.png': 'Words',
  });
  const entries = ['late', 'gone', 'text'].map((title) => ({
    title,
    text: `${title} <img src="${site.origin}/${title}.png">`,
  }));
  await (await addFeed(entries, { keepImages: true })).gather();
  await drainJobs();
  const kept = async () => (await admin.ask(WITH_MEDIA)).articles.nodes.flatMap(({ media }) => media);
  expect(await kept()).toEqual([]);

  site.pages['/late.png'] = png();
  site.requests.length = 0;
  await drainJobs();
  expect(site.requests).toEqual([]);
  for (let round = 0; round < 6; round += 1) {
    // The queue goes by the database's clock.
    await ctx.db.query(
      'select graphile_worker.reschedule_jobs(array(select id from graphile_worker.jobs), run_at := now())',
    );
    await drainJobs();
  }
  expect(await kept()).toMatchObject([{ width: 300 }]);
  expect(site.requests.sort()).toEqual([...Array(4).fill('/gone.png'), '/late.png']);
});

async function newsroomWithUsedArticles(settings: object) {
  const newsroom = await startNewsroom();
  const { admin } = newsroom;
  const { origin } = await serveImages();
  const entries = ['digested', 'printed', 'linked', 'pictured', 'unused'].map((title, index) => ({
    title,
    link: `https://example.org/${title}`,
    date: `2020-01-0${index + 1}T10:00:00Z`,
    text: `${title} <img src="${origin}/${index}.png">`,
  }));
  const feed = await newsroom.addFeed(entries, { keepImages: true, ...settings });
  await feed.gather();
  const [unused, pictured, , , digested] = (await admin.ask(WITH_MEDIA)).articles.nodes;
  await admin.ask(`mutation { createDigest(input: { title: "D", articleIds: ["${digested.id}"] }) { id } }`);
  await createIssue(admin, { date: '2020-01-02' });
  await admin.ask(WRITE, { html: `<a href="http://www.example.org/linked/">See</a>${pictured.html}` });
  return { ...newsroom, feed, unused, pictured };
}

test('retention expunges old articles and their images for good, but nothing that is in use', async () => {
  const { ctx, admin, articles, feed, unused, pictured } = await newsroomWithUsedArticles({
    retention: { maxAgeDays: 2 },
  });
  await expungeOldArticles(ctx);
  expect(await articles()).toHaveLength(6);

  advanceClock(49 * HOUR);
  await expungeOldArticles(ctx);
  await expungeOrphanedMedia(ctx);
  expect(await feed.gather([...feed.entries, { title: 'new', text: STORY }])).toMatchObject({ stored: 1 });
  expect(titlesOf(await articles())).toEqual(['Ours', 'digested', 'linked', 'new', 'printed']);
  const hashes = await ctx.db.query('select hash from media');
  expect(hashes).toHaveLength(4);
  expect(hashes).not.toContainEqual({ hash: unused.media[0].hash });
  const ours = (await admin.ask(WITH_MEDIA)).articles.nodes[1];
  expect(ours.media[0].hash).toBe(pictured.media[0].hash);
  expect(await statusOf(/src="([^"]+)"/.exec(ours.html)![1].replaceAll('&amp;', '&'))).toBe(200);
});

test("deleting a source's articles leaves those in use, and adding it again does not double them", async () => {
  const { admin, articles, feed, add, run } = await newsroomWithUsedArticles({});
  await admin.ask(`mutation { deleteSource(id: "${feed.id}", deleteArticles: true) }`);
  expect(titlesOf(await articles())).toEqual(['Ours', 'digested', 'linked', 'printed']);
  await run(await add({ url: feed.url }));
  expect(await articles()).toHaveLength(6);
});

test('a count keeps the newest articles, and the copy of an expunged one takes its place', async () => {
  const { ctx, admin, addFeed } = await startNewsroom();
  const old = { title: 'Harbour', text: STORY, link: 'https://example.org/a', date: '2020-01-01T10:00:00Z' };
  const first = await addFeed([old, { title: 'Apples', text: OTHER_STORY }], {
    retention: { maxArticles: 1 },
  });
  const second = await addFeed([{ ...old, link: 'https://example.net/b', date: '2020-01-02T10:00:00Z' }]);
  await first.gather();
  await second.gather();
  const listed = async () => (await admin.ask('{ articles { nodes { url } } }')).articles.nodes;
  expect(await listed()).toEqual([{ url: null }, { url: old.link }]);
  await expungeOldArticles(ctx);
  expect(await listed()).toEqual([{ url: null }, { url: 'https://example.net/b' }]);
});

test.for([true, false])(
  'an image is fetched once, though a caller and the queue both want it (keepImages: %s)',
  async (keepImages) => {
    const newsroom = await startNewsroom();
    let requests = 0;
    const origin = await serve(async (_, response) => {
      requests++;
      await sleep(1000);
      response.end(png());
    });
    const text = `${STORY}<img src="${origin}/1.png">`;
    const feed = await newsroom.addFeed([{ title: 'Harbour', text }], { keepImages, schedule: '0 0 29 2 *' });
    await newsroom.startBackgroundWork();
    await feed.gather();
    expect(await createIssue(newsroom.admin)).toMatchObject({ ready: true });
    expect(requests).toBe(1);
  },
);
