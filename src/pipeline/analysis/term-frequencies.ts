import { binaryIntArray, type Queryable } from '../../platform/index.js';
import { rankKeywords, type DocumentFrequencies, type TextAnalysis } from '../../text/analysis/index.js';

type InLanguage = Pick<TextAnalysis, 'language'>;

/** Each article counts as having a term for its language, whose frequency is then the language's total. */
function languageTerm({ language }: InLanguage): number {
  return Number.parseInt(language?.slice(0, 3) ?? '', 36) || 0;
}

function countTerms(analyses: readonly TextAnalysis[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const analysis of analyses) {
    for (const term of [languageTerm(analysis), ...analysis.terms]) {
      counts.set(term, (counts.get(term) ?? 0) + 1);
    }
  }
  return counts;
}

/** Neighbours in the index share pages. */
function inIndexOrder(terms: Iterable<number>): number[] {
  return Array.from(Int32Array.from(terms).sort());
}

/** How many stored articles have each of the terms, and how many there are in one of these articles' languages. */
export async function readFrequencies(
  db: Queryable,
  articles: readonly InLanguage[],
  terms: readonly number[],
  byTerm = new Map<number, number>(),
): Promise<(article: InLanguage) => DocumentFrequencies> {
  const wanted = inIndexOrder(new Set(articles.map(languageTerm).concat(terms)));
  const [stored] = await db.prepared<{ counts: (number | null)[] }>(
    `select to_json(array(
       select (select articles from term_frequencies where term = t.term)
       from unnest($1::int[]) with ordinality as t (term, place) order by place
     )) as counts`,
    [binaryIntArray(wanted)],
  );
  wanted.forEach((term, index) => byTerm.set(term, (byTerm.get(term) ?? 0) + (stored?.counts[index] ?? 0)));
  return (article) => ({ total: byTerm.get(languageTerm(article)) ?? 0, byTerm });
}

/** Each article's keywords, weighed against the store and the rest of the batch. */
export async function weighKeywords(db: Queryable, analyses: readonly TextAnalysis[]): Promise<string[][]> {
  const terms = analyses.flatMap((analysis) =>
    analysis.keywordCandidates.flatMap((candidate) => candidate.terms),
  );
  const frequenciesIn = await readFrequencies(db, analyses, terms, countTerms(analyses));
  return analyses.map((analysis) => rankKeywords(analysis.keywordCandidates, frequenciesIn(analysis)));
}

export async function addTermFrequencies(tx: Queryable, analyses: readonly TextAnalysis[]): Promise<void> {
  const counts = countTerms(analyses);
  const terms = inIndexOrder(counts.keys());
  await tx.prepared(
    `insert into term_frequencies as f (term, articles) select * from unnest($1::int[], $2::int[])
     on conflict (term) do update set articles = f.articles + excluded.articles`,
    [binaryIntArray(terms), binaryIntArray(terms.map((term) => counts.get(term) ?? 0))],
  );
}
