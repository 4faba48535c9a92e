// The index's word list holds the words of drafts and paid texts too. So a word is offered only once it has been
// seen in an article where the caller may read it.
import { listedFor, readArticleTexts } from '../../articles/index.js';
import { mapPaced, paced, type Context } from '../../platform/index.js';
import { tokenizeInParts } from '../../text/language/index.js';
import { WrittenForms, type WrittenForm } from '../../text/search/written-forms.js';
import { readPassing, type Restriction } from './hit-queries.js';
import { MAX_BODY_CHARACTERS } from '../../pipeline/index.js';
import { readPostings } from './read-postings.js';

const WITNESSES_READ = 5;

/** For each term, the ids of up to `count` articles in which the caller may read it. */
export async function findWitnesses(
  ctx: Context,
  terms: string[],
  count: number,
): Promise<Map<string, string[]>> {
  const { postings, lastEntry } = await readPostings(ctx, terms);
  const isVisible: Restriction = (parameters, range) =>
    listedFor(ctx.actor, { includeDuplicates: true, range }, parameters);
  const witnesses = new Map<string, string[]>(terms.map((term) => [term, []]));
  // A term's first few entries nearly always do.
  for (const [start, end] of [[0, count + 2], [count + 2]]) {
    const lists = [...witnesses]
      .filter(([, ids]) => ids.length < count)
      .map(([term, ids]) => ({ ids, entries: postings.get(term)?.entries.subarray(start, end) ?? [] }));
    const asked = new Set<number>();
    await mapPaced(lists, ({ entries }) => entries.forEach((entry) => asked.add(entry)));
    const passing = await readPassing(ctx, [...asked], lastEntry, isVisible);
    const articleIds = new Map(passing.map(({ entry, articleId }) => [entry, articleId]));
    for await (const { ids, entries } of paced(lists)) {
      for (const entry of entries) {
        if (articleIds.has(entry) && ids.push(String(articleIds.get(entry))) === count) break;
      }
    }
  }
  return witnesses;
}

/** For each term, the forms in which its first witnesses write it, the commonest first. */
export async function readForms(
  ctx: Context,
  witnesses: [term: string, ids: string[]][],
): Promise<WrittenForm[][]> {
  const ids = witnesses.flatMap(([, ofTerm]) => ofTerm.slice(0, WITNESSES_READ));
  const cut = (body: string): string =>
    `concat_ws(' ', a.title, a.byline, array_to_string(a.tags, ' '), left(${body}, ${MAX_BODY_CHARACTERS}))`;
  const terms = new Set(witnesses.map(([term]) => term));
  const forms = new WrittenForms();
  for await (const { text } of readArticleTexts(ctx, ids, { cut })) {
    for await (const tokens of paced(tokenizeInParts(text))) {
      for (const token of tokens) if (terms.has(token.stem)) forms.add(token);
    }
  }
  return [...terms].map((term) => forms.of(term));
}
