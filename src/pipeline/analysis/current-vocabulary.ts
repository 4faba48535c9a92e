import { SMALL_TABLES_VERSION, VersionedCache } from '../../platform/index.js';
import type { Vocabulary, VocabularyEntries } from '../../text/analysis/index.js';
import { stampOf } from '../categories/categoriser.js';

/** Serialised once for each change, since it goes to a thread with every batch. */
export const currentVocabulary = new VersionedCache<Vocabulary>(SMALL_TABLES_VERSION, async (db) => {
  const entries: VocabularyEntries = {
    stopWords: await db.query('select language, word from stop_words order by 1, 2'),
    terms: await db.query('select name, variants from dictionary_terms order by id'),
  };
  return { stamp: stampOf(entries), json: JSON.stringify(entries) };
});
