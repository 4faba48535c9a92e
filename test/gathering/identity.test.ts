import { expect, test } from 'vitest';
import { advanceClock } from '../support/app.js';
import { OTHER_STORY, rss, startNewsroom, STORY, type Entry } from './newsroom.js';

const link = 'https://news.example.org/a/1';
const MONDAY = 'Mon, 10 Jun 2024 08:00:00 GMT';
const MONDAY_NOON = 'Mon, 10 Jun 2024 12:00:00 GMT';
const TUESDAY = 'Tue, 11 Jun 2024 08:00:00 GMT';
const WEEKS_LATER = 'Mon, 01 Jul 2024 08:00:00 GMT';
const STOCK = 'Follow the signs and allow more time.';
const LONG_STOCK = `${STOCK} Our live map shows every diversion in the county.`;
const EDITED = STORY.replace('Monday', 'Tuesday');
const item = { title: 'Channel to be deepened', link, guid: 'http://news.example.org/?p=1', text: STORY };

const SAME: Record<string, [Entry, Entry]> = {
  'a GUID that turns to https': [item, { ...item, guid: 'https://news.example.org/?p=1' }],
  'a new GUID': [item, { ...item, guid: 'other' }],
  'a new GUID and date': [
    { ...item, date: MONDAY },
    { ...item, guid: 'other', date: TUESDAY },
  ],
  'tracking parameters and no GUID': [
    { ...item, guid: undefined, link: `${link}?b=2&a=1` },
    {
      ...item,
      guid: undefined,
      link: 'http://www.news.example.org/a/1/?a=1&utm_source=rss&b=2&fbclid=x#top',
    },
  ],
  'a new headline and GUID over much the same text': [
    item,
    { link, title: 'Ferries win', guid: '2', text: EDITED },
  ],
  'a teaser that grows into the story': [item, { ...item, guid: '2', text: `${STORY} ${OTHER_STORY}` }],
  'a rewrite under the same GUID, link and time': [
    { ...item, date: MONDAY },
    { ...item, title: 'Corrected', text: OTHER_STORY, date: MONDAY },
  ],
  'an undated text rewritten under its headline': [item, { ...item, text: OTHER_STORY }],
  'an undated story under a new headline': [item, { ...item, title: 'Ferries win' }],
  'an undated headline corrected over a short text': [
    { ...item, title: 'Chanel to be deepened', text: STOCK },
    { ...item, text: STOCK },
  ],
  'a headline corrected hours later, which moves the date': [
    { ...item, title: 'Chanel to be deepened', text: LONG_STOCK, date: MONDAY },
    { ...item, text: LONG_STOCK, date: MONDAY_NOON },
  ],
  'a correction weeks later that moves the date': [
    { ...item, date: MONDAY },
    { ...item, title: 'Corrected: east channel to be dredged', text: EDITED, date: WEEKS_LATER },
  ],
  'a corrected headline that moves the link and the GUID': [
    {
      title: 'Channel to to be deepened',
      link: `${link}-to-to`,
      guid: `${link}-to-to`,
      text: STORY,
      date: MONDAY,
    },
    { ...item, guid: link, date: MONDAY },
  ],
  'a session in the link and the GUID': [
    { ...item, link: `${link}?sid=a1`, guid: `${link}?sid=a1`, date: MONDAY },
    { ...item, link: `${link}?sid=b2`, guid: `${link}?sid=b2`, date: MONDAY },
  ],
  'a new link': [item, { ...item, link: `${link}-channel`, text: EDITED }],
  'a DOI under another host': [
    { ...item, doi: '10.1000/ABC' },
    { ...item, doi: '10.1000/abc', guid: '2', link: 'https://mirror.example.org/1' },
  ],
  'a DOI that is only in the address, under another host': [
    { title: 'On tides', link: 'https://a.example.org/doi/10.1000/t1', text: '' },
    { title: 'On tides', link: 'https://b.example.org/doi/full/10.1000/T1?af=R', text: '' },
  ],
  'a reworded headline that moves the link': [
    { guid: '1', link, date: MONDAY, title: 'Storm nears the coast', text: '' },
    { guid: '1', link: `${link}-east`, date: MONDAY, title: 'Storm nears the east coast', text: '' },
  ],
  'an edit with no link or GUID': [
    { title: 'Notice', text: STORY },
    { title: 'Notice', text: EDITED },
  ],
};

const DIFFERENT: Record<string, [Entry, Entry]> = {
  'one link, unrelated text': [item, { link, title: 'Small apple crop', guid: '2', text: OTHER_STORY }],
  'one link and headline, unrelated text': [item, { ...item, guid: '2', text: OTHER_STORY }],
  'one link, no GUID, no text': [
    { link, title: 'Pool reopens' },
    { link, title: 'Track resurfaced' },
  ],
  'one link, the same filler text': [
    { link, guid: '1', title: 'Pool reopens', text: 'Read more' },
    { link, guid: '2', title: 'Track resurfaced', text: 'Read more' },
  ],
  'one GUID': [
    { guid: 'post', link, title: 'Pool reopens' },
    { guid: 'post', link: `${link}0`, title: 'Gym opens' },
  ],
  'one GUID and link, on another day': [
    { ...item, date: MONDAY },
    { ...item, title: 'Small apple crop', text: OTHER_STORY, date: TUESDAY },
  ],
  'one GUID and link, undated': [item, { ...item, title: 'Small apple crop', text: OTHER_STORY }],
  'one GUID and link, undated, with no text': [
    { guid: 'latest', link, title: 'Fog on the bridge' },
    { guid: 'latest', link, title: 'Works on the bypass' },
  ],
  'one GUID and link, on the same bare day': [
    { ...item, date: '2024-06-10' },
    { ...item, title: 'Small apple crop', text: OTHER_STORY, date: '2024-06-10' },
  ],
  'bulletins with a stock text': [
    { ...item, title: 'Fog on Pier Road', text: STOCK, date: MONDAY },
    { ...item, title: 'Ice on Pier Road', text: STOCK, date: TUESDAY },
  ],
  'bulletins with a stock text and no link': [
    { guid: 'status', title: 'Bridge shut', text: STOCK },
    { guid: 'status', title: 'Tunnel flooded', text: STOCK },
  ],
  'bulletins with a stock text and links of their own': [
    { ...item, title: 'Bridge shut', text: STOCK },
    { ...item, title: 'Tunnel flooded', text: STOCK, link: `${link}0` },
  ],
  'bulletins under a standing headline': [
    { ...item, title: 'State of the island ferries', text: 'All boats run.', date: MONDAY },
    { ...item, title: 'State of the island ferries', text: 'No sailings until noon.', date: TUESDAY },
  ],
  'bulletins hours apart under a long standing headline': [
    { ...item, title: 'State of the island ferries', date: MONDAY },
    { ...item, title: 'State of the island ferries', text: OTHER_STORY, date: MONDAY_NOON },
  ],
  'bulletins with a long stock text, whose headlines share a word': [
    { ...item, title: 'Fog on Pier Road', text: LONG_STOCK, date: MONDAY },
    { ...item, title: 'Works on Chapel Hill', text: LONG_STOCK, date: MONDAY_NOON },
  ],
  'undated bulletins under a standing headline': [
    { ...item, title: 'Service status' },
    { ...item, title: 'Service status', text: OTHER_STORY },
  ],
  'the same wording weeks later under a new GUID': [
    { ...item, date: MONDAY },
    { ...item, guid: '2', date: WEEKS_LATER },
  ],
  'much the same wording weeks later under a new GUID': [
    { ...item, date: MONDAY },
    { ...item, guid: '2', text: EDITED, date: WEEKS_LATER },
  ],
  'links that differ in a real parameter': [
    { title: 'Minutes', link: `${link}?id=1` },
    { title: 'Minutes', link: `${link}?id=2` },
  ],
  'one headline, no link or GUID': [
    { title: 'Notice', text: STORY },
    { title: 'Notice', text: OTHER_STORY },
  ],
  'one GUID and headline, with another link and text': [
    item,
    { ...item, link: `${link}0`, text: OTHER_STORY },
  ],
  'two DOIs': [
    { title: 'Editorial', link, doi: '10.1000/1' },
    { title: 'Editorial', link, doi: '10.1000/2' },
  ],
};

test.each(Object.entries(SAME))('the same item stays one article: %s', async (_, [before, after]) => {
  const room = await startNewsroom();
  const feed = await room.addFeed([before]);
  await feed.gather();
  const [{ id }] = await room.articles();

  expect(await feed.gather([after])).toMatchObject({ status: 'SUCCEEDED', found: 1, stored: 0, updated: 1 });
  expect(await room.articles()).toMatchObject([{ id, title: after.title, text: after.text }]);
});

test.each(Object.entries(DIFFERENT))(
  'different items keep their own articles: %s',
  async (_, [first, second]) => {
    const room = await startNewsroom();
    const feed = await room.addFeed([first]);
    await feed.gather();
    expect(await feed.gather([second])).toMatchObject({ stored: 1, updated: 0 });
    const stored = await room.articles();
    expect(await feed.gather([first, second])).toMatchObject({ stored: 0, unchanged: 2 });
    expect(await room.articles()).toEqual(stored);

    const together = await room.addFeed([first, second]);
    await room.ctx.db.query('delete from articles');
    expect(await together.gather()).toMatchObject({ stored: 2 });
  },
);

test('a status feed keeps every bulletin, and corrects the latest in place', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed();
  const bulletins = [
    ['Bridge shut', MONDAY],
    ['Tunnel flooded', TUESDAY],
    ['Ferry out of servce', WEEKS_LATER],
    ['Ferry out of service', WEEKS_LATER],
  ];
  for (const [title, date] of bulletins) await feed.gather([{ ...item, title, date, text: STOCK }]);
  expect(await room.articles()).toMatchObject([
    { title: 'Ferry out of service' },
    { title: 'Tunnel flooded' },
    { title: 'Bridge shut' },
  ]);
});

test('a notice that recurs weeks later is listed again, and not as a copy', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([{ ...item, date: MONDAY }], { public: true });
  await feed.gather();
  await feed.gather([{ ...item, guid: '2', date: WEEKS_LATER }]);
  expect(await room.publicArticles()).toHaveLength(2);
});

test('an item listed several times is stored once, on every run', async () => {
  const room = await startNewsroom();
  const paper = { title: 'A milder route to dyes', doi: '10.1000/dye', link: 'https://a.example.org/dye' };
  const entries = [
    item,
    item,
    paper,
    { ...paper, link: 'https://b.example.org/dye' },
    { ...item, link: `${link}?utm_medium=x` },
  ];
  const feed = await room.addFeed(entries);
  expect(await feed.gather()).toMatchObject({ found: 5, stored: 2, duplicate: 3 });
  expect(await feed.gather(entries.toReversed())).toMatchObject({ stored: 0, updated: 0, unchanged: 2 });
});

test('items under one link keep their rows when every GUID changes', async () => {
  const room = await startNewsroom();
  const notices = (run: number) =>
    ['north', 'south', 'east'].map((side) => ({
      link,
      guid: `${side}${run}`,
      title: `Works ${side}`,
      text: `${STORY} ${side}`,
    }));
  const feed = await room.addFeed(notices(1));
  await feed.gather();
  const stored = await room.articles();
  expect(stored).toHaveLength(3);
  expect(await feed.gather(notices(2).toReversed())).toMatchObject({ stored: 0 });
  expect(await room.articles()).toEqual(stored);
});

test('a deleted article stays gone, even when the feed edits it', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([item]);
  await feed.gather();
  const { articles } = await room.admin.ask('{ articles { nodes { id } } }');
  for (const { id } of articles.nodes) await room.admin.ask(`mutation { deleteArticle(id: ${id}) }`);
  expect(await feed.gather([item, { title: 'Another' }])).toMatchObject({ stored: 1 });
  expect(await feed.gather([{ link, title: 'Ferries win', guid: '2', text: EDITED }])).toMatchObject({
    stored: 0,
  });
  expect(await room.articles()).toMatchObject([{ title: 'Another' }]);
});

test('missing dates stay put, old dates are stored, and a future date pins nothing', async () => {
  const room = await startNewsroom();
  const future = { title: 'Future', guid: 'f', date: 'Mon, 01 Jan 2091 00:00:00 GMT' };
  const undated = { ...item, date: '0001-01-01T00:00:00Z' };
  const feed = await room.addFeed([undated, future]);
  await feed.gather();
  const [{ publishedAt }] = await room.articles();
  expect(Math.abs(Date.parse(publishedAt) - Date.now())).toBeLessThan(60_000);

  advanceClock(3_600_000);
  await feed.gather([
    { title: 'Latest' },
    { ...undated, text: EDITED },
    { ...future, text: 'Edited' },
    { title: 'Old', date: MONDAY },
  ]);
  expect(await room.articles()).toMatchObject([
    { title: 'Latest' },
    { text: EDITED, publishedAt },
    { title: 'Future', publishedAt: '2091-01-01T00:00:00.000Z' },
    { title: 'Old' },
  ]);
});

test('entries under one link that repeat a stock text do not overwrite each other', async () => {
  const room = await startNewsroom();
  const release = (name: string, text = STORY) => ({
    title: `Version ${name}`,
    link: `${link}#${name}`,
    text,
  });
  const feed = await room.addFeed([release('1')]);
  await feed.gather();
  expect(await feed.gather([release('3', OTHER_STORY), release('2')])).toMatchObject({
    stored: 2,
    updated: 0,
  });
});

test('an item with no title is named by its first words, which follow its edits', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([{ guid: '1', text: STORY }]);
  await feed.gather();
  expect(await feed.gather([{ guid: '1', text: EDITED }])).toMatchObject({ stored: 0, updated: 1 });
  expect(await room.articles()).toMatchObject([
    { title: 'The harbour board voted on Tuesday to deepen the east channel, so that larger…' },
  ]);
});

test('a new byline or tag can be searched for', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([item]);
  await feed.gather();
  for (const [word, element] of [
    ['nightdesk', 'author'],
    ['shipping', 'category'],
  ]) {
    const body = rss([item]).replace('</item>', `<${element}>${word}</${element}></item>`);
    feed.answer = (_, response) => response.end(body);
    await feed.gather();
    expect((await room.admin.ask(`{ search(query: "${word}") { totalCount } }`)).search.totalCount).toBe(1);
  }
});

test('a new body raises the content version, and a new GUID does not', async () => {
  const room = await startNewsroom();
  const feed = await room.addFeed([item]);
  const versions = () => room.ctx.db.query('select content_version as version from articles');
  await feed.gather();
  await feed.gather([{ ...item, guid: '2' }]);
  expect(await versions()).toEqual([{ version: 1 }]);
  await feed.gather([{ ...item, text: EDITED }]);
  expect(await versions()).toEqual([{ version: 2 }]);
});

test('huge, empty and unstorable items do not sink their batch', async () => {
  const room = await startNewsroom();
  await room.ctx.db.query("alter table articles add check (title <> 'Refused')");
  const long = Array.from({ length: 2500 }, (_, index) => (index * 7919).toString(36)).join('');
  const feed = await room.addFeed([
    { title: '😀'.repeat(50_000), link: `${link}/${long}`, guid: long },
    { title: 'Long', text: Array.from({ length: 200_000 }, (_, index) => `w${index}`).join(' ') },
    { text: 'Only a body <script>alert(1)</script>' },
    { link: `${link}/empty` },
    { title: 'Refused' },
  ]);
  const run = await feed.gather();
  await room.ctx.db.query('alter table articles drop constraint articles_title_check');
  expect(run).toMatchObject({ status: 'SUCCEEDED', found: 5, stored: 3, rejected: 2 });
  expect(run.skipped).toMatchObject([
    { reason: expect.stringMatching(/neither a title/) },
    { title: 'Refused' },
  ]);
  expect(await room.articles()).toContainEqual(expect.objectContaining({ text: 'Only a body' }));
});

test('runs at once, of one source and of several, store each article once', async () => {
  const room = await startNewsroom();
  const entries = Array.from({ length: 30 }, (_, index) => ({
    title: `Item ${index}`,
    link: `${link}/${index}`,
  }));
  const feeds = [await room.addFeed(entries), await room.addFeed(entries)];
  const runs = await Promise.all([...feeds, ...feeds].map((feed) => feed.gather()));
  expect(runs.reduce((sum, run) => sum + run.stored, 0)).toBe(30);
  expect(await room.articles()).toHaveLength(30);
  for (const { id } of feeds) expect(await room.articles({ sourceId: id })).toHaveLength(30);
});
