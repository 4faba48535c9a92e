import { detachCopies, lockCopies, textsAnalysed } from '../../articles/index.js';
import { binaryByteaArray, type Context, type Queryable, type Transaction } from '../../platform/index.js';
import { analyseTexts, givenCategoryIds, type TextAnalysis } from '../../text/analysis/index.js';
import { recordGuesses } from '../categories/categorise-articles.js';
import { lockCategories, readCategoriser, setCategoriesSql } from '../categories/categoriser.js';
import { storeMentions } from '../entities/annotate-articles.js';
import { currentGazetteer } from '../entities/current-gazetteer.js';
import { weightsToBytes } from '../stories/weight-bytes.js';
import { currentVocabulary } from './current-vocabulary.js';
import { examineTexts, type ArticleVersion } from './examine-texts.js';
import { addTermFrequencies, weighKeywords } from './term-frequencies.js';
import { toBytes } from './word-codes.js';

type Result = ArticleVersion & TextAnalysis & { keywords: string[] };
type StoredVersions = ArticleVersion & { analysedVersion: number | null };

/** Finds all that an article tells by itself, with one reading of its text. */
export async function analyseArticles(ctx: Context, ids: string[]): Promise<void> {
  const findings = await examineTexts(ctx.db, ids, analyseTexts, {
    categoriser: await readCategoriser(ctx),
    gazetteer: await currentGazetteer.get(ctx),
    vocabulary: await currentVocabulary.get(ctx),
  });
  const keywords = await weighKeywords(
    ctx.db,
    findings.map(({ found }) => found),
  );
  const results = findings.map(({ found, ...version }, index) => ({
    ...version,
    ...found,
    keywords: keywords[index] ?? [],
  }));
  for (const { id, failure } of results) {
    if (failure) ctx.log.error({ failure, articleId: id }, 'An article could not be analysed.');
  }
  await ctx.transaction((tx) => storeResults(tx, results));
}

/** Leaves out the articles whose text has changed since it was read. */
async function storeResults(tx: Transaction, results: Result[]): Promise<void> {
  await lockCategories(tx);
  await lockCopies(tx);
  const rows = await tx.query<StoredVersions & { writtenAt: string }>(
    `select a.id, a.content_version as "contentVersion", n.content_version as "analysedVersion",
       (case when n.content_version = a.content_version then n.written_at else a.updated_at end)::text as "writtenAt"
     from articles a left join article_analyses n on n.article_id = a.id and n.article_id = any($1)
     where a.id = any($1) order by a.id for no key update of a`,
    [results.map(({ id }) => id)],
  );
  const states = new Map(rows.map((row) => [row.id, row]));
  const current = results.flatMap((result) => {
    const state = states.get(result.id);
    return state?.contentVersion === result.contentVersion ? { ...result, ...state } : [];
  });

  await forget(
    tx,
    current.filter(({ analysedVersion }) => analysedVersion !== null),
  );
  await updateArticles(tx, current);
  await recordGuesses(
    tx,
    current.map((result) => ({ ...result, found: result.categories })),
  );
  await insertAnalyses(tx, current);
  await storeMentions(
    tx,
    current.map((result) => ({ ...result, found: result.mentions })),
  );
  await addTermFrequencies(
    tx,
    current.filter(({ analysedVersion }) => analysedVersion === null),
  );
  const articleIds = idsOfNewTexts(current);
  if (articleIds.length > 0) await tx.emit(textsAnalysed, { articleIds });
}

function idsOfNewTexts(articles: StoredVersions[]): string[] {
  return articles.filter((article) => article.analysedVersion !== article.contentVersion).map(({ id }) => id);
}

/** A trigger takes the old fingerprints out of the index. */
async function forget(tx: Queryable, articles: StoredVersions[]): Promise<void> {
  if (articles.length === 0) return;
  // Or a copy of the new text would join the copies of the old one.
  await detachCopies(tx, idsOfNewTexts(articles));
  await tx.query('delete from article_analyses where article_id = any($1)', [articles.map(({ id }) => id)]);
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

async function insertAnalyses(tx: Queryable, results: (Result & { writtenAt: string })[]): Promise<void> {
  await tx.query(
    `with stored as (
       insert into article_analyses
         (article_id, content_version, written_at, title_words, body_words, fingerprints, story_terms, story_names)
       select id, version, written_at, title, body, fingerprints::int[], terms, names
       from unnest($1::bigint[], $2::int[], $3::timestamptz[], $4::bytea[], $5::bytea[], $6::text[], $7::bytea[], $8::bytea[])
         as r (id, version, written_at, title, body, fingerprints, terms, names)
       returning article_id, fingerprints
     )
     insert into fingerprints (article_id, hash) select article_id, unnest(fingerprints) from stored order by 2`,
    [
      results.map((result) => result.id),
      results.map((result) => result.contentVersion),
      results.map((result) => result.writtenAt),
      binaryByteaArray(results.map((result) => toBytes(result.signature.title))),
      binaryByteaArray(results.map((result) => toBytes(result.signature.body))),
      results.map((result) => `{${result.fingerprints.join()}}`),
      binaryByteaArray(results.map((result) => weightsToBytes(result.story.terms))),
      binaryByteaArray(results.map((result) => weightsToBytes(result.story.names))),
    ],
  );
}
