import { expect, test } from 'vitest';
import { storePublications } from '../../src/intake/index.js';
import { OTHER_STORY, startNewsroom, STORY } from './newsroom.js';

const link = 'https://news.example.org/a/1';
const full = { title: 'Channel to be deepened', link, guid: 'a', text: `${STORY} For subscribers only.` };
const teaser = { ...full, link: `${link}?utm_source=b`, guid: 'b', text: STORY };

test("a second source adds a sighting, and only the owner's edits count", async () => {
  const room = await startNewsroom();
  const [owner, other] = [await room.addFeed([full]), await room.addFeed([teaser])];
  await owner.gather();
  expect(await other.gather()).toMatchObject({ stored: 0, duplicate: 1 });
  expect(await other.gather([{ ...teaser, title: 'Changed' }])).toMatchObject({ updated: 0, unchanged: 1 });
  expect(await room.articles({ sourceId: other.id })).toMatchObject([
    { title: full.title, source: { id: owner.id } },
  ]);
});

test('one address with unrelated content in two sources is two articles', async () => {
  const room = await startNewsroom();
  await (await room.addFeed([full])).gather();
  const other = await room.addFeed([{ link, title: 'Small apple crop', text: OTHER_STORY }]);
  expect(await other.gather()).toMatchObject({ stored: 1, duplicate: 0 });
});

test('a private original neither hides a public item nor lends it its text', async () => {
  const room = await startNewsroom();
  await (await room.addFeed([full])).gather();
  expect(await (await room.addFeed([teaser], { public: true })).gather()).toMatchObject({ stored: 1 });
  expect(await room.publicArticles()).toMatchObject([{ text: STORY }]);
});

test('a source that turns public shows its own version at once, and hides it again', async () => {
  const room = await startNewsroom();
  const [owner, other] = [await room.addFeed([full]), await room.addFeed([teaser])];
  await owner.gather();
  await other.gather();
  await room.update(other.id, { public: true });
  expect(await room.publicArticles()).toMatchObject([{ text: STORY, source: { id: other.id } }]);
  expect(await room.articles({ sourceId: other.id })).toHaveLength(1);
  await room.drainJobs();
  await room.update(other.id, { public: false });
  expect(await room.publicArticles()).toEqual([]);
});

test('an owner that turns private takes its text along, and leaves another public source its own', async () => {
  const room = await startNewsroom();
  const [owner, other] = [
    await room.addFeed([full], { public: true }),
    await room.addFeed([teaser], { public: true }),
  ];
  await owner.gather();
  await other.gather();
  await room.update(owner.id, { public: false });
  await room.drainJobs();
  expect(await room.publicArticles()).toMatchObject([{ text: STORY }]);
  expect(await other.gather([{ ...teaser, title: 'Changed' }])).toMatchObject({ updated: 1 });
});

test('a public copy takes the place of an original that turns private', async () => {
  const room = await startNewsroom();
  const first = await room.addFeed([full], { public: true });
  const second = await room.addFeed([{ ...full, link: 'https://other.example.org/1' }], { public: true });
  await first.gather();
  expect(await second.gather()).toMatchObject({ stored: 1, duplicate: 1 });
  await room.update(first.id, { public: false });
  expect(await room.publicArticles()).toMatchObject([{ source: { id: second.id } }]);
});

test('deleting a source keeps its articles, and adding it again does not double them', async () => {
  const room = await startNewsroom();
  const entries = [full, { title: 'No link', guid: '7' }];
  const feed = await room.addFeed(entries);
  await feed.gather();
  await room.admin.ask(`mutation { deleteSource(id: ${feed.id}) }`);
  expect(await room.articles()).toMatchObject([{ source: null }, { source: null }]);

  const id = await room.add({ url: feed.url, public: true });
  feed.entries = [{ ...full, title: 'Changed' }, entries[1]];
  expect(await room.run(id)).toMatchObject({ stored: 0, updated: 1, unchanged: 1 });
  expect(await room.publicArticles()).toMatchObject([
    { title: 'Changed', source: { id } },
    { source: { id } },
  ]);
});

test("deleting a source's articles spares what another source carries", async () => {
  const room = await startNewsroom();
  const [owner, other] = [await room.addFeed([full, { title: 'Alone' }]), await room.addFeed([teaser])];
  await owner.gather();
  await other.gather();
  await room.admin.ask(`mutation { deleteSource(id: ${owner.id}, deleteArticles: true) }`);
  expect(await room.articles()).toMatchObject([{ text: STORY, source: { id: other.id } }]);
});

test('items from no source: twice adds nothing, ids keep copies apart, and a reused id overwrites nothing', async () => {
  const room = await startNewsroom();
  const store = (items: object[]) =>
    storePublications(room.ctx, items, { origin: { sourceId: null, isPublic: false } });
  const rows = ['1', '2'].map((externalId) => ({ externalId, title: 'Channel', url: link, text: STORY }));
  expect((await store(rows)).storedIds).toHaveLength(2);
  expect(await store(rows)).toMatchObject({ storedIds: [], unchanged: 2 });
  expect((await store([{ externalId: '1', title: 'Apples', text: OTHER_STORY }])).storedIds).toHaveLength(1);
  expect(await store([{ ...rows[1], title: 'Channel, corrected' }])).toMatchObject({
    storedIds: [],
    updated: 1,
  });
});
