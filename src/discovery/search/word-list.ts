import type { Queryable } from '../../platform/index.js';

export interface ListedWord {
  word: string;
  term: string;
}

const WORDS_PER_STEP = 2000;
const LAST_CHARACTER = '\u{10ffff}';

/** The index's words that begin so, in steps. They include those of drafts and paid texts. */
export async function* wordsBeginning(db: Queryable, beginning: string): AsyncGenerator<ListedWord[]> {
  let from = beginning;
  for (;;) {
    const [row] = await db.query<{ words: string | null; terms: string }>(
      `select string_agg(word, E'\\n') as words, string_agg(term, E'\\n') as terms from (
         select word, term from search_words where word >= $1 and word < $2 order by word limit ${WORDS_PER_STEP + 1}
       ) step`,
      [from, beginning + LAST_CHARACTER],
    );
    if (!row?.words) return;
    const terms = row.terms.split('\n');
    const words = row.words.split('\n').map((word, place) => ({ word, term: terms[place] as string }));
    yield words.slice(0, WORDS_PER_STEP);
    const next = words[WORDS_PER_STEP];
    if (!next) return;
    from = next.word;
  }
}
