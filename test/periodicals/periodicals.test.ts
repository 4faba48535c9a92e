import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { runDuePeriodicalPlans } from '../../src/newsroom/periodicals/index.js';
import { OTHER_STORY, startNewsroom, STORY } from '../gathering/newsroom.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { gleaner } from '../support/cli.js';
import { serveImages } from '../support/images.js';
import { serveNewspaper } from '../support/site.js';
import { CREATE, createIssue, download, scratchFolder } from './support.js';

const LIST = `query ($after: String, $first: Int) { periodicals(first: $first, after: $after) {
  totalCount pageInfo { endCursor } nodes { title date articleCount zipUrl } } }`;

test('an issue has local images and links, sections by category, and nothing remote to load', async () => {
  const newsroom = await startNewsroom({ GLEANER_RUN_SECONDS: '2' });
  const { origin, requested } = await serveImages();
  await newsroom.admin.ask(
    'mutation { createCategory(input: { name: "Ports & ships", rules: ["harbour"] }) { id } }',
  );
  const text = `<p>${STORY} <a href="https://example.org/apples?utm_source=x">Apples</a>, <a href="https://example.org/else">else</a></p>
    <img src="${origin}/1.png" alt="The quay"><img src="${origin}/gone" alt="A lost chart"><img src="${origin}/slow" alt="Late">
    <video src="${origin}/film.mp4" poster="${origin}/2.png"></video><audio><source src="${origin}/talk.mp3"></audio>`;
  const feed = await newsroom.addFeed([
    { title: 'Harbour 1 < 2', text, link: 'https://example.org/harbour' },
    { title: 'Apples', text: OTHER_STORY, link: 'https://example.org/apples' },
  ]);
  await feed.gather();
  const [harbour, apples] = await newsroom.articles();
  const issue = await createIssue(newsroom.admin);
  expect(issue).toMatchObject({ ready: true, articleCount: 2 });
  requested.length = 0;

  const files = await download(issue.zipUrl);
  const page = files[`article-${harbour.id}.html`];
  expect(requested).toEqual([]);
  expect(files['index.html']).toMatch(
    /section-name">Ports &amp; ships<.*Harbour 1 &lt; 2.*More stories.*Apples/s,
  );
  expect(page).toContain(
    `<a href="article-${apples.id}.html">Apples</a>, <a href="https://example.org/else">`,
  );
  expect([...page.matchAll(/(?:src|srcset|poster)="([^"]*)"/g)].map(([, path]) => path in files)).toEqual([
    true,
  ]);
  expect(page).toMatch(/>A lost chart<.*>Late<.*film\.mp4">Video<.*talk\.mp3">Audio</s);
});

test("a crawled site's issue follows its front page, with its briefs and see-also links", async () => {
  const { add, run, admin, articles } = await startNewsroom();
  const { origin, stories, pages } = await serveNewspaper();
  pages['/news/ferry'] = String(pages['/news/ferry']).replace(
    '</article>',
    '</article><aside class="related"><a href="/tides">Tides &lt;and&gt; times</a></aside>',
  );
  await run(await add({ adapter: 'crawler', url: origin }));
  const stored = await articles();
  const fileOf = (path) => `article-${stored.find(({ url }) => url === origin + path).id}.html`;
  const files = await download((await createIssue(admin)).zipUrl);

  const front = files['index.html'];
  const linksAfter = (mark) =>
    [...front.split(mark)[1].matchAll(/href="(article[^"]+)"/g)].map(([, file]) => file);
  expect(linksAfter('class="lead"')[0]).toBe(fileOf('/news/ferry'));
  expect(front).toContain('In brief: rooftop bees survive their first frost.');
  const seeAlso = `<li><a href="${fileOf('/news/timetable')}">${stories['/news/timetable']}</a></li>`;
  expect(front).toContain(`<ul class="related">${seeAlso}</ul>`);
  expect(linksAfter('Front page: Sample Gazette')).toEqual(['/news/ferry', '/news/library'].map(fileOf));
  expect(files[fileOf('/news/ferry')]).toContain(seeAlso);
  expect(files[fileOf('/news/ferry')]).toContain(`href="${origin}/tides">Tides &lt;and&gt; times<`);
});

test('each reader gets only what they may read at the time, and nobody gets a draft', async () => {
  const newsroom = await startNewsroom();
  const { admin, visitor } = newsroom;
  const { origin } = await serveImages();
  const open = await newsroom.addFeed([{ title: 'Open', text: STORY }], { public: true });
  const closed = await newsroom.addFeed([
    { title: 'Secret', text: `${OTHER_STORY}<img src="${origin}/1.png">` },
  ]);
  await open.gather();
  await closed.gather();
  await admin.ask('mutation { createArticle(input: { title: "Unfinished", html: "<p>Notes</p>" }) { id } }');
  const { createDigest } = await admin.ask(
    'mutation { createDigest(input: { title: "Both", filter: {} }) { id } }',
  );
  const staffOnly = await createIssue(admin, { filter: {} });
  const shared = await createIssue(admin, { digestId: createDigest.id, public: true });

  expect(JSON.stringify(await download(staffOnly.epubUrl))).not.toContain('Unfinished');
  expect(JSON.stringify(await download(shared.zipUrl))).toMatch(/Secret.*images\//s);
  expect((await fetch(staffOnly.zipUrl.split('?')[0])).status).toBe(404);
  expect((await fetch(`${staffOnly.zipUrl.split('?')[0]}?${shared.zipUrl.split('?')[1]}`)).status).toBe(401);
  const { nodes } = (await visitor.ask(LIST)).periodicals;
  expect(nodes).toMatchObject([{ title: 'Both', articleCount: 1 }]);
  const copy = JSON.stringify(await download(nodes[0].zipUrl));
  expect(copy).toContain('harbour board');
  expect(copy).not.toMatch(/Secret|images\//);

  await newsroom.update(open.id, { public: false });
  expect(JSON.stringify(await download(nodes[0].zipUrl))).not.toContain('harbour board');
  expect(await (await newsroom.signInAs('AUTHOR')).refused(CREATE, { input: {} })).toMatchObject({
    code: 'FORBIDDEN',
  });
});

test('a date is a day in the given time zone, issues are listed by date, and pages name their language', async () => {
  const newsroom = await startNewsroom();
  const { admin } = newsroom;
  const [kyiv, delhi] = await givenArticles(newsroom, [
    {
      title: 'Порт',
      text: 'Рада порту вирішила поглибити східний канал, щоб великі пороми могли заходити.',
      language: 'uk',
      publishedAt: new Date('2020-03-01T23:00Z'),
    },
    {
      title: 'बंदरगाह',
      text: 'बंदरगाह बोर्ड ने पूर्वी नहर को गहरा करने का फैसला किया है।',
      language: 'hi',
      publishedAt: new Date('2020-03-01T10:00Z'),
    },
  ]);
  const later = await download(
    (await createIssue(admin, { date: '2020-03-02', timeZone: 'Europe/Kyiv' })).epubUrl,
  );
  expect(later['package.opf']).toContain('<dc:language>uk<');
  expect(later[`article-${delhi}.xhtml`]).toBeUndefined();
  const earlier = await download((await createIssue(admin, { date: '2020-03-01' })).zipUrl);
  expect(earlier[`article-${kyiv}.html`]).toContain('<html lang="uk"');
  expect(earlier[`article-${delhi}.html`]).toContain('<html lang="hi"');

  const first = (await admin.ask(LIST, { first: 1 })).periodicals;
  expect(first).toMatchObject({ totalCount: 2, nodes: [{ date: '2020-03-02' }] });
  const rest = (await admin.ask(LIST, { after: first.pageInfo.endCursor })).periodicals;
  expect(rest.nodes).toMatchObject([{ date: '2020-03-01' }]);
  for (const input of [{ date: '2020-02-30' }, { date: '1999-01-01' }, { digestId: '1', days: 1 }]) {
    expect(await admin.refused(CREATE, { input })).toMatchObject({ code: 'BAD_USER_INPUT' });
  }
});

test('a plan makes one issue of what is new, however many servers run it, and no digest', async () => {
  const newsroom = await startNewsroom();
  const { admin, ctx, visitor } = newsroom;
  await admin.ask(`mutation {
    createDigestPlan(input: { title: "Morning", schedule: "0 * * * *", makes: PUBLIC_PERIODICAL }) { id } }`);
  await givenArticles(newsroom, [{ text: STORY }, { text: OTHER_STORY, isPublic: false }]);
  for (let hour = 1; hour <= 2; hour++) {
    advanceClock(3_600_000);
    await runDueDigestPlans(ctx);
    await Promise.all([runDuePeriodicalPlans(ctx), runDuePeriodicalPlans(ctx)]);
  }
  await newsroom.drainJobs();
  expect((await visitor.ask(LIST)).periodicals.nodes).toMatchObject([{ title: 'Morning', articleCount: 1 }]);
  expect(await admin.ask('{ digests { totalCount } periodicals { nodes { ready } } }')).toEqual({
    digests: { totalCount: 0 },
    periodicals: { nodes: [{ ready: true }] },
  });
});

test('the command replaces its own earlier issue, and nothing else', { timeout: 180_000 }, async () => {
  const newsroom = await startNewsroom();
  const [older] = await givenArticles(newsroom, [{ text: STORY }, { text: OTHER_STORY }]);
  const run = (...args: string[]) => gleaner(['periodical', ...args], newsroom.environment);
  const folder = scratchFolder();
  const out = join(folder, 'paper');
  const book = join(folder, 'novel.epub');
  writeFileSync(book, 'A novel');

  expect(await run('--out', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('not a periodical'),
  });
  expect((await run('--out', book)).status).toBe(1);
  expect(readdirSync(folder)).toEqual(['novel.epub']);

  expect(await run('--out', out, '--keep', '--title', 'Ours')).toMatchObject({ status: 0 });
  expect(existsSync(join(out, `article-${older}.html`))).toBe(true);
  writeFileSync(join(out, 'notes.txt'), 'Mine');
  expect(await run('--out', out, '--limit', '1')).toMatchObject({ status: 0 });
  expect(existsSync(join(out, `article-${older}.html`))).toBe(false);
  expect(readFileSync(join(out, 'notes.txt'), 'utf8')).toBe('Mine');
  expect((await run('--list')).stdout).toMatch(/^\d{4}-\d\d-\d\d\t\d+\tOurs\n$/);
});
