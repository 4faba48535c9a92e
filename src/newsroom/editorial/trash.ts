import { can, requirePermission } from '../../accounts/index.js';
import { deleteArticles, lockArticles, NOT_IN_USE, type ArticleStatus } from '../../articles/index.js';
import {
  countRows,
  isId,
  notFound,
  pageSize,
  Parameters,
  readCursor,
  Refusal,
  toPage,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
} from '../../platform/index.js';
import { notify } from '../notices/index.js';
import { editableBy, lockEditable } from './lock-article.js';
import { takeStep, type Moving } from './publishing.js';

/** All that is shown of an article in the trash. */
export interface TrashedArticle extends Moving {
  title: string;
  formerStatus: ArticleStatus;
  trashedAt: Date;
  trashedById: string | null;
  /** Its place in the trash. */
  position: string;
}

const TRASH = 'trash t join articles a on a.id = t.article_id';
const COLUMNS = `a.id, a.title, a.status, a.author_id as "authorId", t.id as position,
  t.former_status as "formerStatus", t.trashed_at as "trashedAt", t.trashed_by_id as "trashedById"`;

export async function trashArticle(ctx: Context, id: string): Promise<TrashedArticle> {
  requirePermission(ctx.actor, 'write articles');
  // What a moderator has approved, only a moderator takes back.
  const steps: ArticleStatus[] | undefined = can(ctx.actor, 'publish articles')
    ? undefined
    : ['DRAFT', 'SUBMITTED', 'REJECTED'];
  await takeStep(ctx, id, async (tx) => {
    const article = await lockEditable(ctx.actor, tx, id, steps);
    await tx.query(
      'insert into trash (article_id, former_status, trashed_at, trashed_by_id) values ($1, $2, $3, $4)',
      [id, article.status, ctx.now(), ctx.actor.userId],
    );
    await notify(ctx, tx, [
      { kind: 'TRASHED', userId: article.authorId, title: article.title, articleId: id },
    ]);
    return { article, status: 'TRASHED' };
  });
  return requireTrashed(ctx.actor, ctx.db, id);
}

/** To the step that it was at. A scheduled one waits for a moderator again, as its time may have passed. */
export async function restoreArticle(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'write articles');
  await takeStep(ctx, id, async (tx) => {
    const article = await requireTrashed(ctx.actor, tx, id);
    if (article.trashedById !== ctx.actor.userId || article.formerStatus === 'PUBLISHED') {
      requirePermission(ctx.actor, 'publish articles');
    }
    await tx.query('delete from trash where article_id = $1', [id]);
    return { article, status: article.formerStatus === 'SCHEDULED' ? 'SUBMITTED' : article.formerStatus };
  });
}

/** Deletes an article in the trash for good, with its revisions. */
export async function purgeArticle(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'delete articles');
  await ctx.transaction(async (tx) => {
    await lockArticles(tx, [id], 'delete');
    await requireTrashed(ctx.actor, tx, id);
    const unused = await tx.query(`select from articles a where id = $1 and ${NOT_IN_USE}`, [id]);
    if (unused.length === 0) {
      throw new Refusal(
        'CONFLICT',
        'A digest, a periodical, a buyer or another article still needs this one.',
      );
    }
    await deleteArticles(tx, [id]);
  });
}

/** The last to be thrown away first: an author's own, and everybody's for a moderator. */
export async function listTrash(ctx: Context, request: PageRequest): Promise<Page<TrashedArticle>> {
  requirePermission(ctx.actor, 'write articles');
  const size = pageSize(request);
  const parameters = new Parameters();
  const listed = `${TRASH} where ${editableBy(ctx.actor, parameters)}`;
  const listedValues = [...parameters.values];
  const start = request.after ? `and t.id < ${parameters.add(readCursor(request.after, isId)[0])}` : '';
  const rows = await ctx.db.query<TrashedArticle>(
    `select ${COLUMNS} from ${listed} ${start} order by t.id desc limit ${size + 1}`,
    parameters.values,
  );
  const count = (): Promise<number> => countRows(ctx.db, `from ${listed}`, listedValues);
  return toPage(rows, size, (row) => [row.position], count);
}

async function requireTrashed(actor: Actor, db: Queryable, id: string): Promise<TrashedArticle> {
  const parameters = new Parameters();
  const [article] = await db.query<TrashedArticle>(
    `select ${COLUMNS} from ${TRASH} where a.id = ${parameters.addId(id)} and ${editableBy(actor, parameters)}`,
    parameters.values,
  );
  if (!article) throw notFound('article in the trash', id);
  return article;
}
