import { readNarrowerNames } from '../../pipeline/index.js';
import { SmallTable, type Context, type Queryable } from '../../platform/index.js';
import { indexPhrases } from '../../text/language/index.js';
import type { Thesaurus } from '../../text/search/widen-query.js';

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

const table = new SmallTable(async (db) => [
  { id: 'all', thesaurus: indexPhrases(await readAlternatives(db)) },
]);

export function readThesaurus(ctx: Context, tablesVersion: number): Thesaurus | Promise<Thesaurus> {
  return table.read(ctx, tablesVersion, (rows) => rows.get('all')?.thesaurus ?? {});
}
