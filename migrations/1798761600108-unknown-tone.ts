import type { MigrationInterface, QueryRunner } from 'typeorm';
import { detectLanguage, tokenize } from '../src/text/language/index.js';

const LANGUAGES_WITH_TONE = ['en', 'uk', 'hi'];
const TEXTS_PER_STEP = 1000;
const LONGEST_HEADLINE_BYTES = 300;

/** Takes the tone from texts in languages that it cannot be measured in, and indexes entries for reading in steps. */
export class UnknownTone1798761600108 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(
      'create index search_entries_by_article on search_entries (article_id) include (is_teaser, entry)',
    );
    await runner.query(
      `update articles set tonality = null, tone_score = null
       where tonality is not null and (language is null or language <> all($1))`,
      [LANGUAGES_WITH_TONE],
    );
    // A few words were taken for English or Ukrainian, and a comment's language is not stored.
    await clearForeign(runner, 'articles', {
      text: "title || ' ' || text",
      among: `octet_length(title) + octet_length(text) <= ${LONGEST_HEADLINE_BYTES}`,
      clear: 'tonality = null, tone_score = null',
    });
    await clearForeign(runner, 'comments', { text: 'text', among: 'true', clear: 'tonality = null' });
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop index search_entries_by_article;
      update articles set tonality = 'NEUTRAL', tone_score = 0
      where tonality is null and id in (select article_id from article_analyses);
      update comments set tonality = 'NEUTRAL' where tonality is null and not deleted;
    `);
  }
}

async function clearForeign(
  runner: QueryRunner,
  table: string,
  sql: { text: string; among: string; clear: string },
): Promise<void> {
  for (let lastId: string | undefined = '0'; lastId;) {
    const rows = (await runner.query(
      `select id, ${sql.text} as text from ${table}
       where id > $1 and tonality is not null and ${sql.among} order by id limit ${TEXTS_PER_STEP}`,
      [lastId],
    )) as { id: string; text: string }[];
    const foreign = rows.filter(
      ({ text }) => !LANGUAGES_WITH_TONE.includes(detectLanguage(tokenize(text)) ?? ''),
    );
    await runner.query(`update ${table} set ${sql.clear} where id = any($1)`, [foreign.map(({ id }) => id)]);
    lastId = rows.at(-1)?.id;
  }
}
