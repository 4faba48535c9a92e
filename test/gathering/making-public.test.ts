import { json } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { startNewsroom, STORY } from './newsroom.js';

test('making a source public announces its articles once, to those who could not read them', async () => {
  const mailbox = await startMailbox();
  const room = await startNewsroom(mailbox.settings);
  const calls: string[] = [];
  const origin = await serve(async (request, response) => {
    const { data } = (await json(request)) as { data: { articles: { title: string }[] } };
    calls.push(...data.articles.map(({ title }) => `${request.url} ${title}`));
    response.end();
  });
  for (const [path, includePrivate] of [
    ['/public', false],
    ['/staff', true],
  ]) {
    await room.admin.ask(
      'mutation ($input: CreateWebhookInput!) { createWebhook(input: $input) { secret } }',
      {
        input: { url: origin + path, events: ['ARTICLES_GATHERED'], includePrivate },
      },
    );
  }
  const reader = await room.signInAs('READER');
  await reader.ask('mutation { subscribe(input: { interest: {}, frequency: AT_ONCE }) { id } }');
  const feed = await room.addFeed([{ title: 'Channel', text: STORY }]);
  await feed.gather();
  await room.drainJobs();
  expect(calls).toEqual(['/staff Channel']);
  expect(mailbox.sentTo(reader.email)).toHaveLength(0);

  for (const isPublic of [true, false, true]) {
    await room.update(feed.id, { public: isPublic });
    await room.drainJobs();
  }
  expect(calls).toEqual(['/staff Channel', '/public Channel']);
  expect(mailbox.sentTo(reader.email)).toMatchObject([{ text: expect.stringContaining('Channel') }]);
});
