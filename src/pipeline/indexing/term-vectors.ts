import { readArticleTexts } from '../../articles/index.js';
import { mapPaced, type Actor, type Context } from '../../platform/index.js';
import { tokenize } from '../../text/language/index.js';
import { WrittenForms } from '../../text/search/written-forms.js';
import { countDocuments, type DocumentCounts } from './count-documents.js';

export interface TermVectors extends DocumentCounts {
  /** By article id: how often each stem stands in its title and text. Stop words are left out. */
  vectors: Map<string, Map<string, number>>;
  /** For each stem, its commonest word in these articles, to show or to search for. */
  words: Map<string, string>;
}

const OPENING_CHARACTERS = 10_000;

/** Leaves out the articles that the caller may not read, and reads the rest as far as `reader` may. */
export async function termVectorsOf(
  ctx: Context,
  ids: readonly string[],
  reader: Actor = ctx.actor,
): Promise<TermVectors> {
  const vectors: TermVectors['vectors'] = new Map();
  const forms = new WrittenForms();
  const cut = (body: string): string => `left(a.title || E'\\n' || ${body}, ${OPENING_CHARACTERS})`;
  for await (const { key: id, text } of readArticleTexts(ctx, ids, { cut, buyer: reader })) {
    const counts = new Map<string, number>();
    for (const token of tokenize(text)) {
      if (token.isStop) continue;
      counts.set(token.stem, (counts.get(token.stem) ?? 0) + 1);
      forms.add(token);
    }
    vectors.set(id, counts);
  }
  const words = new Map(await mapPaced(forms.commonest(), (pair) => pair));
  return { vectors, words, ...(await countDocuments(ctx, [...words.keys()])) };
}
