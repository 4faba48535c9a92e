import { readNarrowerNames } from '../../pipeline/index.js';
import { SMALL_TABLES_VERSION, VersionedCache, type Queryable } from '../../platform/index.js';
import { indexPhrases } from '../../text/language/index.js';

const MAX_NARROWER_CATEGORIES = 100;

/**
 * Each phrase with those that a search for it also finds. Whatever else should widen searches is added here;
 * its table needs the `count_small_table_change` trigger.
 */
async function readAlternatives(db: Queryable): Promise<[phrase: string, others: string[]][]> {
  const terms = await db.query<{ spellings: string[] }>(
    'select name || variants as spellings from dictionary_terms order by id',
  );
  const synonyms = terms.flatMap(({ spellings }) =>
    spellings.map((spelling): [string, string[]] => [spelling, spellings]),
  );
  return synonyms.concat(await readNarrowerNames(db, MAX_NARROWER_CATEGORIES));
}

export const thesaurus = new VersionedCache(SMALL_TABLES_VERSION, async (db) =>
  indexPhrases(await readAlternatives(db)),
);
