// What articles are about, for comparing any of them, drafts too, with each other and with the stories.
import type { Queryable } from '../../platform/index.js';
import { cosine, keyTermsOf, profileOfReport, type Profile } from '../../text/analysis/index.js';
import { readFrequencies } from '../analysis/term-frequencies.js';
import { findCandidateIds, loadStories, periodOf } from './stored-stories.js';
import { weightsFromBytes } from './weight-bytes.js';

const LEAST_KINDRED_COSINE = 0.2;
const NO_WORDS = new Int32Array();

/** By article id, as if each were reported at the time `now`. Checks no permission. */
export async function readSubjects(db: Queryable, ids: string[], now: Date): Promise<Map<string, Profile>> {
  const rows = await db.query<{ id: string; language: string | null; terms: Buffer }>(
    `select a.id, a.language, n.story_terms as terms
     from articles a join article_analyses n on n.article_id = a.id where a.id = any($1)`,
    [ids],
  );
  const articles = rows.map((row) => ({ ...row, terms: weightsFromBytes(row.terms) }));
  const terms = articles.flatMap((article) => [...article.terms.keys()]);
  const frequenciesIn = await readFrequencies(db, articles, terms);
  return new Map(
    articles.map((article) => {
      const report = { ...article, names: new Map(), title: NO_WORDS, body: NO_WORDS, listedAt: now };
      return [article.id, profileOfReport(report, frequenciesIn(article))];
    }),
  );
}

/** For each subject, the ids of the stories of the last weeks that are about much the same. */
export async function findKindredStoryIds(db: Queryable, subjects: Profile[]): Promise<string[][]> {
  const listings = subjects.map((profile) => ({
    cluster: { storyId: null, profile },
    keyTerms: keyTermsOf(profile),
    period: periodOf(profile),
  }));
  const candidateIds = await findCandidateIds(db, listings);
  const stories = await loadStories(db, candidateIds.flat());
  return subjects.map((subject, index) =>
    (candidateIds[index] ?? []).flatMap((id) => {
      const story = stories.get(id);
      const isKindred = story && cosine(story.profile.terms, subject.terms) >= LEAST_KINDRED_COSINE;
      return isKindred ? (story.storyId ?? []) : [];
    }),
  );
}
