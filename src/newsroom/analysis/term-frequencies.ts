import type { Queryable } from '../../platform/index.js';
import { rankKeywords, type TextAnalysis } from '../../text/analysis/index.js';

/** Each article counts as having a term for its language, whose frequency is then the language's total. */
function languageTerm({ language }: TextAnalysis): number {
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

/** Each article's keywords, weighed against the store and the rest of the batch. */
export async function weighKeywords(db: Queryable, analyses: readonly TextAnalysis[]): Promise<string[][]> {
  const wanted = analyses.flatMap((analysis) => [
    languageTerm(analysis),
    ...analysis.keywordCandidates.flatMap((candidate) => candidate.terms),
  ]);
  const stored = await db.query<{ term: number; articles: number | null }>(
    `select t.term, (select articles from term_frequencies where term = t.term) from unnest($1::int[]) as t (term)`,
    [[...new Set(wanted)]],
  );
  const byTerm = countTerms(analyses);
  for (const { term, articles } of stored) byTerm.set(term, (byTerm.get(term) ?? 0) + (articles ?? 0));
  return analyses.map((analysis) =>
    rankKeywords(analysis.keywordCandidates, { total: byTerm.get(languageTerm(analysis)) ?? 0, byTerm }),
  );
}

export async function addTermFrequencies(tx: Queryable, analyses: readonly TextAnalysis[]): Promise<void> {
  const counts = countTerms(analyses);
  await tx.prepared(
    `insert into term_frequencies as f (term, articles) select * from unnest($1::int[], $2::int[]) order by 1
     on conflict (term) do update set articles = f.articles + excluded.articles`,
    [[...counts.keys()], [...counts.values()]],
  );
}
