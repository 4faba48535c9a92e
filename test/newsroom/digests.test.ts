import { expect, test } from 'vitest';
import { readDocument } from '../../src/index.js';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { advanceClock, countStatements } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { gleaner } from '../support/cli.js';
import { CREATE_DIGEST, DAY, HOUR, prose, startNewsroom } from '../support/newsroom.js';

type Newsroom = Awaited<ReturnType<typeof startNewsroom>>;
type Entry = { annotation: string; article: { id: string } };

async function entriesOf(app: Newsroom, id: string): Promise<Entry[]> {
  return (await app.moderator.ask(`{ digest(id: ${id}) { entries { annotation article { id } } } }`)).digest
    .entries;
}
const idsOf = (entries: Entry[]) => entries.map((entry) => entry.article.id);
const CREATE_PLAN =
  'mutation ($input: CreateDigestPlanInput!) { createDigestPlan(input: $input) { id nextRunAt } }';

test("hand-picked articles keep their order, before the filter's; drafts are never entries", async () => {
  const app = await startNewsroom();
  const [a, b, c] = await givenArticles(app, [
    { title: 'Only a title' },
    { title: 'B', text: prose('longword') },
    { title: 'C', text: 'Short.' },
  ]);
  const draft = await app.draft(app.moderator);
  const entries = await entriesOf(app, await app.digest({ articleIds: [b, a, b], filter: {} }));
  expect(idsOf(entries)).toEqual([b, a, c]);
  expect(entries[0].annotation.length).toBeLessThanOrEqual(400);
  expect(entries.slice(1).map((entry) => entry.annotation)).toEqual(['Only a title', 'Short.']);

  const codeOf = async (input: object) =>
    (await app.moderator.refused(CREATE_DIGEST, { input: { title: 'T', ...input } })).code;
  expect(await codeOf({ articleIds: [draft] })).toBe('BAD_USER_INPUT');
  expect(await codeOf({ articleIds: ['x'] })).toBe('NOT_FOUND');
  expect(await codeOf({ categoryId: '999' })).toBe('NOT_FOUND');
  expect(await codeOf({ title: ' ' })).toBe('BAD_USER_INPUT');
});

test("a moderator's annotation survives reordering, and a deleted article leaves its digest whole", async () => {
  const app = await startNewsroom();
  const [a, b, c] = await givenArticles(app, [{ title: 'A' }, { title: 'B' }, { title: 'C' }]);
  const id = await app.digest({ articleIds: [a, b] });
  const annotate = (text: string) =>
    app.moderator.ask(
      `mutation { annotateDigestEntry(digestId: ${id}, articleId: ${a}, annotation: "${text}") { id } }`,
    );
  const annotations = async () => (await entriesOf(app, id)).map((entry) => entry.annotation);
  await annotate('Mine');
  await app.moderator.ask(
    `mutation { updateDigest(id: ${id}, input: { title: null, articleIds: [${c}, ${a}] }) { id } }`,
  );
  expect(await annotations()).toEqual(['C', 'Mine']);
  await app.ctx.db.query('delete from articles where id = $1', [c]);
  await annotate(' ');
  expect(await annotations()).toEqual(['A']);
  await app.moderator.ask(`mutation { deleteDigest(id: ${id}) }`);
  expect(await app.moderator.ask('{ digests { totalCount } }')).toEqual({ digests: { totalCount: 0 } });
});

test('staff read digests, in a fixed number of statements, and only moderators make them', async () => {
  const app = await startNewsroom();
  const [author, reader] = [await app.signInAs('AUTHOR'), await app.signInAs('READER')];
  const articleIds = await givenArticles(app, [{ title: 'A' }, { title: 'B' }]);
  const query =
    '{ digests { nodes { entries { article { title stars { count } views { total } } } assignment { author { rating } } } } }';
  const counts = [];
  for (let round = 0; round < 3; round++) {
    await app.assign(await app.digest({ articleIds }), author.id);
    counts.push(await countStatements(() => author.ask(query)));
  }
  expect(counts[2]).toBe(counts[0]);
  expect((await reader.refused(query)).code).toBe('FORBIDDEN');
  expect((await app.visitor.refused('{ digest(id: 1) { id } }')).code).toBe('UNAUTHENTICATED');
  expect((await author.refused(CREATE_DIGEST, { input: { title: 'T' } })).code).toBe('FORBIDDEN');
});

test('text stays text in HTML, Markdown and Atom', async () => {
  const app = await startNewsroom();
  const title = '<b>Bold</b> & [link](x) *star*';
  const articleIds = await givenArticles(app, [
    { title, url: 'https://example.org/a_(b)?x=1&y=2' },
    { title: '1. List' },
  ]);
  const { digest } = await app.moderator.ask(`{ digest(id: ${await app.digest({ title, articleIds })}) {
    html: rendered(format: HTML) markdown: rendered(format: MARKDOWN) atom: rendered(format: ATOM) } }`);
  expect(digest.html).toContain('<h1>&lt;b&gt;Bold&lt;/b&gt; &amp; [link](x) *star*</h1>');
  expect(digest.html + digest.markdown + digest.atom).not.toContain('<b>');
  expect(digest.markdown).toContain(
    '## [&lt;b&gt;Bold&lt;/b&gt; &amp; \\[link\\](x) \\*star\\*](https://example.org/a_\\(b\\)?x=1&y=2)',
  );
  expect(digest.markdown).toContain('\n1\\. List\n');
  const feed = await readDocument(Buffer.from(digest.atom), { url: 'https://example.org/feed' });
  expect(feed.items).toMatchObject([
    { text: title, url: 'https://example.org/a_(b)?x=1&y=2' },
    { text: '1. List' },
  ]);
});

test('a plan fires once however many servers run it, misses no late article, repeats none and makes nothing empty', async () => {
  const app = await startNewsroom();
  const { createDigestPlan: plan } = await app.moderator.ask(CREATE_PLAN, {
    input: { title: 'Hourly', schedule: '0 * * * *', timeZone: 'Asia/Kolkata' },
  });
  expect(plan.nextRunAt).toContain(':30:00');
  async function anHourLater() {
    advanceClock(HOUR);
    await Promise.all([1, 2, 3].map(() => runDueDigestPlans(app.ctx)));
    const { digests } = await app.moderator.ask('{ digests { nodes { entries { article { id } } } } }');
    return digests.nodes.map((digest: { entries: Entry[] }) => idsOf(digest.entries));
  }
  advanceClock(HOUR / 2);
  const [first] = await givenArticles(app, [
    { title: 'First', createdAt: new Date(Date.now() + HOUR - 1000) },
    { title: 'Old', createdAt: new Date(Date.now() - 3 * DAY) },
  ]);
  expect(await anHourLater()).toEqual([[first]]);
  const [late] = await givenArticles(app, [
    { title: 'Late', createdAt: new Date(Date.now() - 60_000), publishedAt: new Date('2001-01-01') },
  ]);
  expect(await anHourLater()).toEqual([[late], [first]]);
  expect(await anHourLater()).toHaveLength(2);

  const setPaused = (paused: boolean) =>
    app.moderator.ask(`mutation { updateDigestPlan(id: ${plan.id}, input: { paused: ${paused} }) { id } }`);
  await setPaused(true);
  await givenArticles(app, [{ title: 'During the pause' }]);
  expect(await anHourLater()).toHaveLength(2);
  await setPaused(false);
  expect(await anHourLater()).toHaveLength(3);

  for (const fault of [{ schedule: 'daily' }, { timeZone: 'Nowhere/City' }]) {
    const input = { title: 'T', schedule: '0 7 * * *', ...fault };
    expect(await app.moderator.refused(CREATE_PLAN, { input })).toMatchObject({
      code: 'BAD_USER_INPUT',
      message: expect.stringContaining(Object.keys(fault)[0]),
    });
  }
});

test('past 1,000 articles a filter is refused, and a plan makes several digests', async () => {
  const app = await startNewsroom();
  await app.ctx.db
    .query(`insert into articles (origin, status, is_public, title, html, text, listed_at, created_at, updated_at)
    select 'GATHERED', 'GATHERED', true, 'Item ' || n, '', '', now(), now(), now() from generate_series(1, 1001) n`);
  expect((await app.moderator.refused(CREATE_DIGEST, { input: { title: 'T', filter: {} } })).message).toMatch(
    /at most 1000/,
  );
  await app.digest({ filter: {}, limit: 5 });
  await app.moderator.ask(CREATE_PLAN, { input: { title: 'All', schedule: '* * * * *' } });
  advanceClock(HOUR);
  await runDueDigestPlans(app.ctx);
  const { digests } = await app.moderator.ask('{ digests { nodes { entries { annotation } } } }');
  expect(digests.nodes.map((digest: { entries: Entry[] }) => digest.entries.length)).toEqual([1, 1000, 5]);
});

test('gleaner digest prints what arrived in the last day, whatever its own date', async () => {
  const app = await startNewsroom();
  await givenArticles(app, [
    { title: 'Fresh', text: 'Just in.', publishedAt: new Date('2001-01-01') },
    { title: 'Stale', createdAt: new Date(Date.now() - 2 * DAY) },
  ]);
  expect((await gleaner(['digest'], app.environment)).stdout).toBe(
    'Gathered in the last day\n\n1. Fresh\n   2001-01-01\n   Just in.\n',
  );
  const { stdout } = await gleaner(['digest', '--json', '--days', '3'], app.environment);
  expect(JSON.parse(stdout).entries).toMatchObject([{ title: 'Stale' }, { title: 'Fresh' }]);
});
