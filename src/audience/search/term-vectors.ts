import { readableText, visibleTo } from '../../articles/index.js';
import { isId, Parameters, type Actor, type Context } from '../../platform/index.js';
import { tokenize } from '../../text/language/index.js';
import { WrittenForms } from '../../text/search/written-forms.js';
import { countDocuments, type DocumentCounts } from './count-documents.js';

export interface TermVectors extends DocumentCounts {
  /** By article id: how often each stem stands in its title and text. Stop words are left out. */
  vectors: Map<string, Map<string, number>>;
  /** For each stem, its commonest word in these articles, to show or to search for. */
  words: Map<string, string>;
}

interface Opening {
  id: string;
  text: string;
}

const OPENING_CHARACTERS = 10_000;

/** Leaves out the articles that the caller may not read, and reads the rest as far as `reader` may. Takes two statements. */
export async function termVectorsOf(
  ctx: Context,
  ids: readonly string[],
  reader: Actor = ctx.actor,
): Promise<TermVectors> {
  const vectors: TermVectors['vectors'] = new Map();
  const forms = new WrittenForms();
  for (const { id, text } of await readOpenings(ctx, ids, reader)) {
    const counts = new Map<string, number>();
    for (const token of tokenize(text)) {
      if (token.isStop) continue;
      counts.set(token.stem, (counts.get(token.stem) ?? 0) + 1);
      forms.add(token);
    }
    vectors.set(id, counts);
  }
  const words = forms.commonest();
  return { vectors, words, ...(await countDocuments(ctx, [...words.keys()])) };
}

/** Each article's title and the beginning of its text, as far as the reader may read them. */
function readOpenings(ctx: Context, ids: readonly string[], reader: Actor): Promise<Opening[]> {
  const parameters = new Parameters();
  return ctx.db.query(
    `select a.id, left(a.title || E'\\n' || ${readableText(reader, parameters)}, ${OPENING_CHARACTERS}) as text
     from articles a where a.id = any(${parameters.add(ids.filter(isId))}) and ${visibleTo(ctx.actor, parameters)}`,
    parameters.values,
  );
}
