// What changes when an article reaches readers or leaves them, whoever or whatever causes it.
import { lockArticles, priceArticle, setStatus, type ArticleStatus } from '../../articles/index.js';
import {
  actedOnSchedule,
  defineEvent,
  inOrderOf,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { completeAssignmentOf, reopenDigestOf } from '../assignments/index.js';
import { notify } from '../notices/index.js';
import { keepForBuyers } from './kept-copies.js';
import { lockEditable, type Editable } from './lock-article.js';
import { analyseNow } from './write-articles.js';

interface Publishing {
  articleId: string;
  authorId: string | null;
}

/** Also when it returns after being unpublished or trashed. */
export const articlePublished = defineEvent<Publishing>('article published');
/** Readers can no longer see it: it was unpublished or put in the trash. */
export const articleUnpublished = defineEvent<Publishing>('article unpublished');
export const statusChanged = defineEvent<Publishing & { status: ArticleStatus }>('article status changed');

export type Moving = Pick<Editable, 'id' | 'status' | 'authorId'>;

/** Where an article is to go. */
export interface Step {
  article: Moving;
  status: ArticleStatus;
  /** For a scheduled one. */
  publishAt?: Date | null;
}

/** The one way to change a written article's status. `decide` runs once the article is locked. */
export async function takeStep(
  ctx: Context,
  id: string,
  decide: (tx: Transaction) => Promise<Step | null>,
): Promise<void> {
  const news = await ctx.transaction(async (tx) => {
    await lockArticles(tx, [id], 'change');
    const step = await decide(tx);
    return step && move(tx, step, ctx.now());
  });
  if (!news) return;
  await analyseNow(ctx, id);
  const { event, publishing } = news;
  await ctx
    .runJobsNow(event, publishing)
    .catch((err: unknown) => ctx.log.error({ err, ...publishing }, 'The rest is left to the queue.'));
}

/** Returns the event, if readers gain or lose the article. */
async function move(
  tx: Transaction,
  { article, status, publishAt }: Step,
  now: Date,
): Promise<{ event: typeof articlePublished; publishing: Publishing } | null> {
  const { id, authorId } = article;
  const publishing = { articleId: id, authorId };
  const isPublic = status === 'PUBLISHED';
  await setStatus(tx, id, status, now);
  await tx.query('delete from scheduled_articles where article_id = $1', [id]);
  if (publishAt) {
    await tx.query('insert into scheduled_articles (article_id, publish_at) values ($1, $2)', [
      id,
      publishAt,
    ]);
  }
  if (isPublic || status === 'REJECTED' || status === 'TRASHED') {
    await tx.query('delete from preview_links where article_id = $1', [id]);
  }
  if (status === 'DRAFT' || status === 'REJECTED' || status === 'TRASHED') await reopenDigestOf(tx, id);
  await tx.emit(statusChanged, { ...publishing, status });
  if (!isPublic && article.status !== 'PUBLISHED') return null;

  if (isPublic) {
    // A teaser that was taken from a draft could show words that have since been cut.
    await priceArticle(tx, id, {});
    await completeAssignmentOf(tx, id, now);
  } else await keepForBuyers(tx, id);
  const event = isPublic ? articlePublished : articleUnpublished;
  await tx.emit(event, publishing);
  return { event, publishing };
}

/** For the timer. Deleting the schedule's row is the claim, so an article is published once. */
export async function publishDueArticles(ctx: Context): Promise<void> {
  const due = await ctx.db.prepared<{ id: string }>(
    'select article_id as id from scheduled_articles where publish_at <= $1 order by publish_at',
    [ctx.now()],
  );
  for (const { id } of due) {
    await takeStep(ctx, id, async (tx) => {
      const claimed = await tx.query(
        'delete from scheduled_articles where article_id = $1 and publish_at <= $2 returning 1',
        [id, ctx.now()],
      );
      if (claimed.length === 0) return null;
      const article = await lockEditable(ctx.actor, tx, id, ['SCHEDULED']);
      await notify(ctx, tx, [
        { kind: 'PUBLISHED', userId: article.authorId, title: article.title, articleId: id },
      ]);
      await tx.emit(actedOnSchedule, { action: 'publishArticle', subjectId: id });
      return { article, status: 'PUBLISHED' };
    }).catch((err: unknown) =>
      ctx.log.error({ err, articleId: id }, 'A scheduled article was not published.'),
    );
  }
}

/** For articles that the caller has been allowed to read. */
export async function findPublishingTimes(ctx: Context, ids: readonly string[]): Promise<(Date | null)[]> {
  const rows = await ctx.db.query<{ id: string; publishAt: Date }>(
    'select article_id as id, publish_at as "publishAt" from scheduled_articles where article_id = any($1)',
    [ids],
  );
  return inOrderOf(ids, rows).map((row) => row?.publishAt ?? null);
}
