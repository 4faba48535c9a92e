import { expect, test } from 'vitest';
import { advanceClock } from '../support/app.js';
import { htmlPage, serveNewspaper, serveSite, storyPage } from '../support/site.js';
import { count, givenSource, link, teaser } from './crawling.js';

test('an address alone gathers every story once, and no front, section or about page', async () => {
  const site = await serveNewspaper();
  const { run, titles } = await givenSource(site.origin);
  expect(await run()).toMatchObject({ error: null, stored: 6, skipped: [] });
  expect(await titles()).toEqual(Object.values(site.stories).sort());

  site.pages['/sport/'] += teaser('/sport/chess', 'Chess club moves to the old mill');
  site.pages['/sport/chess'] = storyPage('Chess club moves to the old mill');
  expect(await run()).toMatchObject({ error: null, stored: 1, updated: 0 });
  for (const path of Object.keys(site.stories)) {
    expect(site.requests.filter((asked) => asked === path)).toHaveLength(1);
  }
});

test("teasers, related links and each day's front page are kept, and shown only with their articles", async () => {
  const site = await serveNewspaper();
  const { app, admin, id, run, articles } = await givenSource(site.origin);
  await run();
  const stored = await articles(
    'id url teaser { headline brief imageUrl } relatedLinks { title article { url } }',
  );
  const ferry = stored.find(({ url }) => url.endsWith('/ferry'));
  expect(ferry).toMatchObject({
    teaser: {
      headline: 'Night ferry returns to the harbour',
      brief: 'In brief: night ferry returns to the harbour.',
      imageUrl: `${site.origin}/news/ferry.png`,
    },
    relatedLinks: [
      { title: site.stories['/news/timetable'], article: { url: `${site.origin}/news/timetable` } },
    ],
  });

  const FRONT = `query($on: DateTime) { source(id: ${id}) { frontPages(on: $on) { title teasers { article { title } } } } }`;
  const front = (...paths: string[]) => ({
    source: {
      frontPages: [
        {
          title: 'Sample Gazette',
          teasers: paths.map((path) => ({ article: { title: site.stories[path] } })),
        },
      ],
    },
  });
  expect(await admin.ask(FRONT)).toEqual(front('/news/ferry', '/news/library'));
  expect(await app.visitor.ask(FRONT)).toEqual({ source: null });
  await admin.ask(
    `mutation { updateSource(id: ${id}, input: { public: true }) { id } deleteArticle(id: ${ferry.id}) }`,
  );
  expect(await app.visitor.ask(FRONT)).toEqual(front('/news/library'));

  const yesterday = new Date().toISOString();
  advanceClock(86_400_000);
  site.pages['/'] = htmlPage('Sample Gazette', teaser('/sport/rowing', site.stories['/sport/rowing']));
  await run();
  expect(await app.visitor.ask(FRONT)).toEqual(front('/sport/rowing'));
  expect(await app.visitor.ask(FRONT, { on: yesterday })).toEqual(front('/news/library'));
});

test('a plain site with short links and short stories is read through its sections and pages', async () => {
  const menu = `<p>${link('/', 'Home')} | ${link('/a.html', 'Town')} | ${link('/b.html', 'Farm')}</p>`;
  const page = (title: string, body: string) => htmlPage(title, `<h1>${title}</h1>${body}${menu}`);
  const list = (...names: string[]) =>
    `<ul>${names.map((name) => `<li>${link(`/${name}.html`, name)}</li>`).join('')}</ul>`;
  const site = await serveSite({
    '/': page('Notes', list('Rain', 'about') + link('/tag/wet', 'wet') + link('/author/desk', 'Desk')),
    '/a.html': page(
      'Town',
      `<p>Everything that happens in the town, week by week.</p>${list('Fair')}${link('?page=2', '2')}`,
    ),
    '/a.html?page=2': page('Town', list('Bridge')),
    '/b.html': page('Farm', list('Hay', 'Rain')),
    '/about.html': page('Who we are', '<p>These notes are written by the sample desk.</p>'),
    '/tag/wet': page('wet', list('Rain')),
    '/author/desk': page('Desk', '<p>The desk has written these notes for many years.</p>'),
    '/Rain.html': page('Rain', '<p>It rained for the whole of Tuesday.</p>'),
    '/Fair.html': page(
      'Fair',
      `<p>The fair opens on the green at noon.</p><p>${link('/a.html', 'Back')}</p>`,
    ),
    '/Bridge.html': page('Bridge', '<p>The old bridge is closed to carts.</p>'),
    '/Hay.html': page('Hay', '<p>All the hay is in the barn by now.</p>'),
  });
  const { run, titles } = await givenSource(site.origin);
  await run();
  expect(await titles()).toEqual(['Bridge', 'Fair', 'Hay', 'Rain']);
});

test.each([
  {
    keyword: 'бібліотека',
    paths: ['/новини/нова-бібліотека', '/?p=102', '/?p=103', '/?page_id=2'],
    headlines: [
      'У Львові відкрили нову бібліотеку',
      'Річка вийшла з берегів уночі',
      'Читачі повертаються до бібліотеки',
    ],
    labels: ['Читайте також:', 'Про нас'],
    text: 'Про це повідомили в міській раді. Подробиці обіцяють оприлюднити наступного тижня.',
  },
  {
    keyword: 'किसान',
    paths: ['/समाचार/किसान-मेला', '/hindi/4410027', '/hindi/4410028', '/hindi/9'],
    headlines: ['किसानों के लिए नया मेला शुरू', 'शहर में मेट्रो की नई लाइन', 'बारिश से किसानों को राहत मिली'],
    labels: ['ये भी पढ़ें', 'हमारे बारे में'],
    text: 'अधिकारियों ने सोमवार को यह जानकारी दी। पूरी योजना अगले सप्ताह जारी की जाएगी।',
  },
])(
  'keywords such as $keyword match in any form, at encoded and numeric addresses',
  async ({ keyword, paths, headlines, labels, text }) => {
    const lowerCase = encodeURI(paths[0]).toLowerCase();
    const front = `<h2>${link(paths[0], headlines[0])}</h2><p>${text}</p><p>${labels[0]} ${link(paths[2], headlines[2])}</p>
    <h2>${link(paths[1], headlines[1])}</h2><p>${link(lowerCase, '»')}</p><p>${link(paths[3], labels[1])}</p>`;
    const stories = [...headlines, keyword].map((title, at) => [
      paths[at],
      htmlPage(title, `<h1>${title}</h1><p>${title}. ${text}</p>`),
    ]);
    const site = await serveSite({ '/': htmlPage('Sample', front), ...Object.fromEntries(stories) });
    const { run, titles, articles } = await givenSource(site.origin, { config: { keywords: [keyword] } });
    await run();
    await run();
    expect(await titles()).toEqual([headlines[0], headlines[2]].sort());
    expect(await articles('teaser { brief related { title } }')).toContainEqual({
      teaser: { brief: text, related: [{ title: headlines[2] }] },
    });
    expect(paths.map((path) => site.requests.filter((asked) => asked === path).length)).toEqual([1, 1, 1, 0]);
  },
);

test('depth, scope and budget bound a run, and the next run goes on', async () => {
  const site = await serveNewspaper();
  const elsewhere = await serveSite({});
  site.pages['/'] += teaser(`${elsewhere.origin}/story`, 'A story on some other site');
  const shallow = await givenSource(site.origin, { config: { depth: 0, maxPages: 3 } });
  expect([(await shallow.run()).stored, (await shallow.run()).stored, (await shallow.run()).stored]).toEqual([
    2, 1, 0,
  ]);
  expect(count(site.requests, /comet|rowing/)).toBe(0);
  expect(elsewhere.requests).toEqual([]);

  const science = { url: `${site.origin}/science/`, config: { scope: 'path', depth: 2, maxPages: 50 } };
  await shallow.admin.ask(
    `mutation($input: UpdateSourceInput!) { updateSource(id: ${shallow.id}, input: $input) { id } }`,
    { input: science },
  );
  expect((await shallow.run()).stored).toBe(2);
  expect(count(site.requests, /rowing/)).toBe(0);
});

test('a preview reads a few stories and stores nothing', async () => {
  const site = await serveNewspaper();
  const { admin, titles } = await givenSource(site.origin);
  const { previewSource } = await admin.ask(
    `{ previewSource(input: { adapter: "crawler", url: "${site.origin}" }) { title error items { title } } }`,
  );
  expect(previewSource).toMatchObject({ title: 'Sample Gazette', error: null, items: { length: 3 } });
  expect(site.requests).toHaveLength(5);
  expect(await titles()).toEqual([]);
});
