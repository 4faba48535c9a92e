import { detachCopies, lockCopies } from '../../articles/index.js';
import { binaryByteaArray, type Queryable } from '../../platform/index.js';
import { givenCategoryIds, type TextAnalysis } from '../../text/analysis/index.js';
import { setCategoriesSql } from './categories/categoriser.js';
import { weightsToBytes } from '../stories/weight-bytes.js';
import { recordGuesses } from './categories/guesses.js';
import { storeMentions } from './entities/store-mentions.js';
import { addTermFrequencies } from './term-frequencies.js';
import { toBytes } from './word-codes.js';

/** Raise it when stems, fingerprints or results change: articles are then no longer skipped as done. */
export const ANALYSIS_VERSION = 1;

export interface ArticleVersion {
  id: string;
  contentVersion: number;
}

type Result = ArticleVersion & TextAnalysis & { keywords: string[] };

/** Stores the results that are neither outdated nor stored already, and says how many those were. */
export async function storeResults(tx: Queryable, results: Result[]): Promise<number> {
  await lockCopies(tx);
  const rows = await tx.query<ArticleVersion & { doneVersion: number | null; doneBy: number | null }>(
    `select a.id, a.content_version as "contentVersion", n.content_version as "doneVersion", n.analysis_version as "doneBy"
     from articles a left join article_analyses n on n.article_id = a.id and n.article_id = any($1)
     where a.id = any($1) order by a.id for no key update of a`,
    [results.map((result) => result.id)],
  );
  const states = new Map(rows.map((row) => [row.id, row]));
  const current = results.filter(({ id, contentVersion }) => {
    const state = states.get(id);
    const isDone = state?.doneVersion === contentVersion && state.doneBy === ANALYSIS_VERSION;
    return state?.contentVersion === contentVersion && !isDone;
  });
  const isNew = ({ id }: Result): boolean => states.get(id)?.doneVersion === null;

  await forget(
    tx,
    current.filter((result) => !isNew(result)).map((result) => result.id),
  );
  await updateArticles(tx, current);
  await recordGuesses(tx, current);
  await insertAnalyses(tx, current);
  await storeMentions(tx, current);
  await addTermFrequencies(tx, current.filter(isNew));
  return current.length;
}

/** A changed text finds its copies anew. A trigger takes the old fingerprints out of the index. */
async function forget(tx: Queryable, ids: string[]): Promise<void> {
  if (ids.length === 0) return;
  await detachCopies(tx, ids);
  await tx.query('delete from article_analyses where article_id = any($1)', [ids]);
}

async function updateArticles(tx: Queryable, results: Result[]): Promise<void> {
  const rows = results.map(({ id, language, summary, tone, keywords, categories }) => ({
    id,
    language,
    summary,
    ...tone,
    keywords,
    guessed: givenCategoryIds(categories),
  }));
  await tx.query(
    `update articles a
     set language = r.language, summary = r.summary, tonality = r.tonality, tone_score = r.score,
       keywords = r.keywords, ${setCategoriesSql('r.guessed')}
     from jsonb_to_recordset($1) as r (id bigint, language text, summary text, tonality text, score real,
       keywords text[], guessed bigint[])
     where a.id = r.id and a.id = any($2)`,
    [JSON.stringify(rows), rows.map((row) => row.id)],
  );
}

async function insertAnalyses(tx: Queryable, results: Result[]): Promise<void> {
  await tx.query(
    `with stored as (
       insert into article_analyses
         (article_id, content_version, analysis_version, written_at, title_words, body_words, fingerprints,
          story_terms, story_names)
       select a.id, a.content_version, $1, a.updated_at, r.title, r.body, r.fingerprints::int[], r.terms, r.names
       from unnest($2::bigint[], $3::bytea[], $4::bytea[], $5::text[], $6::bytea[], $7::bytea[])
         as r (id, title, body, fingerprints, terms, names)
       join articles a on a.id = r.id and a.id = any($2)
       returning article_id, fingerprints
     )
     insert into fingerprints (article_id, hash) select article_id, unnest(fingerprints) from stored order by 2`,
    [
      ANALYSIS_VERSION,
      results.map((result) => result.id),
      binaryByteaArray(results.map((result) => toBytes(result.signature.title))),
      binaryByteaArray(results.map((result) => toBytes(result.signature.body))),
      results.map((result) => `{${result.fingerprints.join()}}`),
      binaryByteaArray(results.map((result) => weightsToBytes(result.story.terms))),
      binaryByteaArray(results.map((result) => weightsToBytes(result.story.names))),
    ],
  );
}
