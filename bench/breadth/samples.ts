import { wordOfRank } from '../harness/corpus.js';
import type { Stage } from './scenes/stage.js';

/** Two words of which most articles have one: the worst case for whatever counts the matches. */
export const COMMON_WORDS = `${wordOfRank(2)} ${wordOfRank(3)}`;
/** In about one article in twenty. */
export const WORD = wordOfRank(150);
export const QUESTION = 'Who spoke in Kyiv?';

/** The SQL that finds a thing of each kind to ask about. */
const SAMPLE_IDS = {
  Article: 'select 1901',
  Written: `select max(id) from articles where status = 'PUBLISHED'`,
  Assignment: 'select max(id) from assignments',
  Comment: 'select min(id) from comments',
  Digest: 'select 5',
  Entity: `select id from entities where name = 'Kyiv'`,
  Order: 'select max(id) from orders',
  Periodical: 'select max(id) from periodicals',
  Source: 'select 1',
  Story: 'select story_id from articles where id = 1901',
  Task: 'select max(id) from tasks',
  Topic: 'select max(id) from topics',
};

export interface Samples {
  ids: Record<string, string>;
  /** A value for each required argument, by its name. */
  arguments: Record<string, unknown>;
}

export async function findSamples({ lookUp }: Stage): Promise<Samples> {
  const ids: Record<string, string> = {};
  for (const [kind, sql] of Object.entries(SAMPLE_IDS)) ids[kind] = await lookUp(sql);
  return {
    ids,
    arguments: {
      articleId: ids.Written,
      audience: { categoryIds: ['1'] },
      authorId: '2',
      by: 'CATEGORY',
      digestId: ids.Digest,
      from: 1,
      to: 2,
      language: 'en',
      query: WORD,
      question: QUESTION,
      relevant: true,
      rules: { include: [{ phrase: WORD }] },
      slug: await lookUp(`select slug from articles where id = ${ids.Written}`),
      sourceId: ids.Source,
      step: 'DAY',
      text: WORD.slice(0, 3),
    },
  };
}
