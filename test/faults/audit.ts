import { expect } from 'vitest';
import { IMPORT, until, type Desk } from './desk.js';
import { sql } from './machine.js';

/** Waits until all acknowledged work has been done, unaided and once. */
export async function expectNothingLostOrDoubled(desk: Desk) {
  // A client that got no answer sends its file again.
  for (const content of desk.unansweredImports) await until(() => desk.ask(IMPORT, { content }));
  await until(async () => {
    await expectNoJobLeft(desk);
    await expectArticles(desk);
    await expectAssignments(desk);
    await expectDeliveries(desk);
  }, 1000);
}

const column = async ({ environment }: Desk, text: string) =>
  (await sql(environment, text)).map((row) => Object.values(row)[0]);

/** A job that is planned for later, and has never been tried, is not left over. */
async function expectNoJobLeft(desk: Desk) {
  const left = `select concat_ws(' ', task_identifier, locked_by, last_error) from graphile_worker.jobs
    where locked_by is not null or attempts < max_attempts and (run_at <= now() or attempts > 0)`;
  expect(await column(desk, left)).toEqual([]);
  expect(await column(desk, 'select steps from stale_articles')).toEqual([]);
}

async function expectArticles(desk: Desk) {
  const titles = await column(desk, 'select title from articles');
  expect([...desk.acknowledged.titles].filter((title) => !titles.includes(title))).toEqual([]);
  expect(titles).toHaveLength(new Set(titles).size);

  expect((await desk.ask('{ search(query: "bulletin") { totalCount } }')).totalCount).toBe(titles.length);
  const unanalysed = `select title from articles left join article_analyses on article_id = id
    where origin = 'GATHERED' and (article_id is null or story_id is null)`;
  expect(await column(desk, unanalysed)).toEqual([]);

  expect(await column(desk, 'select error from source_runs where error is not null')).toEqual([]);
  const imported = await column(desk, "select id from tasks where status = 'DONE'");
  expect(imported).toEqual(expect.arrayContaining(desk.acknowledged.tasks));
}

async function expectAssignments(desk: Desk) {
  expect(await column(desk, 'select id from digests')).toEqual(
    expect.arrayContaining(desk.acknowledged.digests),
  );
  const misassigned =
    'select id from digests d where (select count(*) from assignments where digest_id = d.id) <> 1';
  expect(await column(desk, misassigned)).toEqual([]);
}

/** A message may come again, but only under the id by which its receiver knows it for a repeat. */
async function expectDeliveries(desk: Desk) {
  expect(await column(desk, "select subject from deliveries where status <> 'SENT'")).toEqual([]);
  const published = await column(
    desk,
    "select title from articles where origin = 'WRITTEN' and status = 'PUBLISHED'",
  );
  expect(published).toEqual(expect.arrayContaining(desk.acknowledged.published));

  const calls = new Map(desk.calls.filter((call) => call.isAnswered).map(({ id, title }) => [id, title]));
  expect([...calls.values()].sort()).toEqual(published.sort());
  const mails = new Map(desk.readerMail().map(({ messageId, text }) => [messageId, text!]));
  const mailed = [...mails.values()].flatMap((text) =>
    [...text.matchAll(/^\d+\. (.*)$/gm)].map(([, title]) => title),
  );
  expect(mailed.sort()).toEqual(published);
}
