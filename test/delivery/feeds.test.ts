import { expect, test } from 'vitest';
import { readDocument } from '../../src/index.js';
import { givenArticles } from '../support/articles.js';
import { DAY, prose, startNewsroom } from '../support/newsroom.js';

async function titlesAt(url: string, headers = {}) {
  const bytes = new Uint8Array(await (await fetch(url, { headers })).arrayBuffer());
  return (await readDocument(bytes, { url })).items.map((item) => item.title);
}

test('each format lists the newest public originals that match, whoever asks', async () => {
  const app = await startNewsroom();
  const [old] = await givenArticles(app, [
    {
      title: 'Comet, comet & 1 < 2',
      text: `comet ${prose('a')}`,
      publishedAt: new Date(Date.now() - 90 * DAY),
    },
    { title: 'Harvest', text: prose('b'), publishedAt: new Date(Date.now() - DAY) },
    {
      title: 'Комета',
      text: 'Astronomers at the mountain observatory say that a comet will pass close by in May.',
    },
    {
      title: 'Комета',
      text: 'Astronomers at the mountain observatory say that a comet will pass close by in May.',
    },
    { title: 'Secret comet', text: prose('d'), isPublic: false },
  ]);
  await app.draft(app.moderator);
  const category = await app.category('Sky');
  await app.categorise(old, category);

  for (const format of ['atom', 'rss', 'json']) {
    const url = `${app.origin}/feed.${format}`;
    const asModerator = { authorization: `Bearer ${app.moderator.token}` };
    expect(await titlesAt(url, asModerator)).toEqual(['Комета', 'Harvest', 'Comet, comet & 1 < 2']);
    expect(await titlesAt(`${url}?query=comet`)).toEqual(['Комета', 'Comet, comet & 1 < 2']);
    expect(await titlesAt(`${url}?categoryId=${category}`)).toEqual(['Comet, comet & 1 < 2']);
  }
  const misspelt = await fetch(`${app.origin}/feed.atom?categori=1`);
  expect([misspelt.status, await misspelt.text()]).toEqual([400, expect.stringContaining('categori')]);
});

test('an unchanged feed answers 304', async () => {
  const app = await startNewsroom();
  const url = `${app.origin}/feed.atom`;
  const headers = { 'if-none-match': (await fetch(url)).headers.get('etag')! };
  expect((await fetch(url, { headers })).status).toBe(304);
  await givenArticles(app, [{ text: 'News' }]);
  expect((await fetch(url, { headers })).status).toBe(200);
});

test('the sitemap lists published articles only, and becomes an index when large', async () => {
  const app = await startNewsroom({ GLEANER_ARTICLE_URL: 'https://example.org/read/{id}' });
  const addressesAt = async (url: string) =>
    [...(await (await fetch(url)).text()).matchAll(/<loc>(.*?)</g)].map(([, address]) => address);
  const id = await app.publish(app.moderator);
  const draft = await app.draft(app.moderator);
  await givenArticles(app, [{ text: 'From elsewhere' }]);
  expect(await addressesAt(`${app.origin}/sitemap.xml`)).toEqual([`https://example.org/read/${id}`]);
  expect((await fetch(`${app.origin}/articles/${draft}`)).status).toBe(404);

  await app.ctx.db.query(
    `insert into articles (origin, status, is_public, title, html, text, listed_at, created_at, updated_at)
     select 'WRITTEN', 'PUBLISHED', true, 'One of many', '', '', now(), now(), now() from generate_series(1, 10000)`,
  );
  const parts = await addressesAt(`${app.origin}/sitemap.xml`);
  expect(parts).toEqual([`${app.origin}/sitemap-0.xml`, `${app.origin}/sitemap-1.xml`]);
  expect(new Set((await Promise.all(parts.map(addressesAt))).flat()).size).toBe(10_001);
});
