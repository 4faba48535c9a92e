import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { publishDueArticles } from '../../src/newsroom/editorial/index.js';
import { advanceClock } from '../support/app.js';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { HOUR, prose, startNewsroom, step } from '../support/newsroom.js';

test('the schedule, unpublishing and the trash reach search, feeds, the sitemap, mail and webhooks', async () => {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const { moderator } = app;
  const [admin, reader] = [await app.signInAs('ADMIN'), await app.signInAs('READER')];
  const calls: string[] = [];
  const url = await serve(async (request, response) => {
    calls.push(JSON.parse(await text(request)).type);
    response.end();
  });
  await admin.ask(`mutation {
    createWebhook(input: { url: "${url}", events: [ARTICLE_PUBLISHED, ARTICLE_UNPUBLISHED] }) { secret } }`);
  await reader.ask(
    'mutation { subscribe(input: { interest: { query: "glacier" }, frequency: AT_ONCE }) { id } }',
  );
  const id = await app.draft(moderator, { html: `<p>The glacier moved. ${prose('ice')}</p>` });

  async function expectAfter(steps: string[], isShown: boolean, newCalls: string[], mails: number) {
    for (const name of steps) await moderator.ask(step(name, id));
    await app.drainJobs();
    for (const path of ['feed.atom', 'feed.json?query=glacier', 'sitemap.xml']) {
      const body = await (await fetch(`${app.origin}/${path}`)).text();
      expect(body.includes(`/articles/${id}`), path).toBe(isShown);
    }
    expect((await fetch(`${app.origin}/articles/${id}`)).ok).toBe(isShown);
    const { search } = await reader.ask('{ search(query: "glacier") { totalCount } }');
    expect(search.totalCount).toBe(Number(isShown));
    expect(calls.splice(0).sort()).toEqual(newCalls);
    expect(mailbox.sentTo(reader.email)).toHaveLength(mails);
  }

  await moderator.ask(step('submitArticle', id));
  await moderator.ask(
    `mutation { publishArticle(id: ${id}, at: "${new Date(Date.now() + HOUR).toISOString()}") { id } }`,
  );
  await expectAfter([], false, [], 0);
  advanceClock(HOUR + 1000);
  await publishDueArticles(app.ctx);
  await expectAfter([], true, ['article.published'], 1);
  await expectAfter(['trashArticle'], false, ['article.unpublished'], 1);
  await expectAfter(['restoreArticle'], true, ['article.published'], 1);
  await expectAfter(['unpublishArticle'], false, ['article.unpublished'], 1);

  // Taken back before anything has left, it is sent to nobody.
  await reader.ask('mutation { subscribe(input: { interest: {}, frequency: AT_ONCE }) { id } }');
  await expectAfter(['submitArticle', 'publishArticle', 'trashArticle'], false, ['article.unpublished'], 1);
  await expectAfter(['restoreArticle'], true, ['article.published'], 2);
});
