import { spawn } from 'node:child_process';
import { once } from 'node:events';
import supertest from 'supertest';
import { expect, onTestFinished, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { startNewsroom } from '../support/newsroom.js';

test('the example front end lists, pages and shows what is published, and nothing else', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  await app.publish(author, { title: 'Нові трамваї <b>', html: '<p>Вони вже <em>їздять</em>.</p>' });
  for (let number = 0; number < 10; number++) await app.publish(author, { title: `Bulletin ${number}` });
  await app.draft(author, { title: 'Unfinished', slug: 'unfinished' });
  await givenArticles(app, [{ title: 'Gathered elsewhere' }]);

  const env = { ...process.env, GLEANER_URL: app.origin, PORT: '0' };
  const example = spawn(process.execPath, ['examples/front-end.mjs'], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void example.kill());
  const site = supertest(String(await once(example.stdout, 'data')).trim());

  const home = (await site.get('/').expect(200)).text;
  expect(home.match(/<article/g)).toHaveLength(10);
  expect(home).not.toMatch(/Unfinished|Gathered elsewhere/);
  const older = (await site.get(/href="([^"]+)">Older/.exec(home)[1]).expect(200)).text;
  const article = (await site.get(/href="(\/read\/[^"]+)"/.exec(older)[1]).expect(200)).text;
  expect(article).toContain('<h1>Нові трамваї &#60;b&#62;</h1>');
  expect(article).toContain('<em>їздять</em>');

  await site.get('/read/unfinished').expect(404);
  await site.get('/read/%E0').expect(400);
  await site.get('/?after=nonsense').expect(400);
});
