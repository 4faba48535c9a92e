// The index's word list holds the words of drafts and paid texts too. So a word is offered only once it has been
// seen in an article where the caller may read it.
import { readableText, visibleTo } from '../../articles/index.js';
import { Parameters, type Context } from '../../platform/index.js';
import { tokenize } from '../../text/language/index.js';
import { POSTING_BYTES } from '../../text/search/postings.js';
import { WrittenForms, type WrittenForm } from '../../text/search/written-forms.js';
import { MAX_BODY_CHARACTERS } from './index-articles.js';
import { entriesFor } from './index-store.js';

const MAX_WITNESSES = 20;
const WITNESSES_READ = 5;

/** For each term, the ids of up to 20 articles in which the caller may read it. */
export async function findWitnesses(ctx: Context, terms: string[]): Promise<Map<string, string[]>> {
  const parameters = new Parameters();
  const entry = [0, 1, 2, 3].map((byte) => `(get_byte(p.bytes, start + ${byte}) << ${8 * byte})`).join(' + ');
  // The inner limits keep this a walk along the postings that stops when it has enough.
  const rows = await ctx.db.query<{ term: string; ids: string[] }>(
    `select t.term, array(
       select w.id::text
       from (select postings || '' as bytes from search_recent_postings where term = t.term
           union all select postings || '' from search_postings where term = t.term offset 0) p,
         generate_series(0, length(p.bytes) - 1, ${POSTING_BYTES}) as start,
         lateral (select a.id from ${entriesFor(ctx.actor, parameters)}
           where e.entry = ${entry} and ${visibleTo(ctx.actor, parameters)}
           limit 1) w
       limit ${MAX_WITNESSES}) as ids
     from unnest(${parameters.add(terms)}::text[]) as t (term)`,
    parameters.values,
  );
  return new Map(rows.map(({ term, ids }) => [term, ids]));
}

/** For each term, the forms in which its first witnesses write it, the commonest first. */
export async function readForms(
  ctx: Context,
  witnesses: [term: string, ids: string[]][],
): Promise<WrittenForm[][]> {
  const parameters = new Parameters();
  const ids = parameters.add(witnesses.flatMap(([, ofTerm]) => ofTerm.slice(0, WITNESSES_READ)));
  const rows = await ctx.db.query<{ text: string }>(
    `select concat_ws(' ', title, byline, array_to_string(tags, ' '),
       left(${readableText(ctx.actor, parameters)}, ${MAX_BODY_CHARACTERS})) as text
     from articles a where id = any(${ids}) order by id`,
    parameters.values,
  );
  const terms = new Set(witnesses.map(([term]) => term));
  const forms = new WrittenForms();
  for (const { text } of rows) {
    for (const token of tokenize(text)) if (terms.has(token.stem)) forms.add(token);
  }
  return [...terms].map((term) => forms.of(term));
}
