import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { ArticleBatch } from '../../articles/index.js';
import { isId, type Context } from '../../platform/index.js';
import { analyseText, indexRules, MAX_ANALYSED_CHARACTERS } from '../../text/analysis/index.js';
import type { ArticleText, RuleIndex, TextAnalysis } from '../../text/analysis/index.js';
import { linkDuplicates } from './link-duplicates.js';
import { holdRules, readRules } from './rules.js';
import { ANALYSIS_VERSION, storeResults, type ArticleVersion } from './store-results.js';
import { weighKeywords } from './term-frequencies.js';

const BATCH_SIZE = 200;

type PendingArticle = ArticleVersion & ArticleText;

/** Returns when the articles' current texts are analysed. Safe to repeat, also at once and in other processes. */
export async function analyseArticles(ctx: Context, { articleIds }: ArticleBatch): Promise<void> {
  const ids = [...new Set(articleIds)].filter(isId);
  for (let start = 0; start < ids.length; start += BATCH_SIZE) {
    const batch = ids.slice(start, start + BATCH_SIZE);
    let isDone = false;
    while (!isDone) isDone = await analysePending(ctx, batch);
    await linkDuplicates(ctx, batch);
  }
}

/** False when a text or the rules changed meanwhile, so that something is left to do. */
async function analysePending(ctx: Context, ids: string[]): Promise<boolean> {
  const articles = await ctx.db.query<PendingArticle>(
    `select a.id, a.content_version as "contentVersion", a.language, left(a.title, $3) as title, left(a.text, $3) as text
     from articles a
     where a.id = any($1) and (a.content_version, $2::int) is distinct from
       (select (content_version, analysis_version) from article_analyses where article_id = a.id)
     order by a.id`,
    [ids, ANALYSIS_VERSION, MAX_ANALYSED_CHARACTERS],
  );
  if (articles.length === 0) return true;
  const rules = await readRules(ctx.db);
  const ruleIndex = indexRules(rules.categories);

  const analysed: (ArticleVersion & TextAnalysis)[] = [];
  for (const article of articles) {
    const { id, contentVersion } = article;
    analysed.push({ id, contentVersion, ...analyseOrLeaveBlank(ctx, article, ruleIndex) });
    await letOthersRun();
  }
  const keywords = await weighKeywords(ctx.db, analysed);
  const results = analysed.map((analysis, index) => ({ ...analysis, keywords: keywords[index] ?? [] }));

  return ctx.transaction(
    async (tx) => (await holdRules(tx, rules)) && (await storeResults(tx, results)) === results.length,
  );
}

function analyseOrLeaveBlank(ctx: Context, article: PendingArticle, rules: RuleIndex): TextAnalysis {
  try {
    return analyseText(article, rules);
  } catch (err) {
    ctx.log.error({ err, articleId: article.id }, 'An article could not be analysed.');
    return analyseText({ title: '', text: '', language: article.language }, rules);
  }
}
