import { can, requirePermission, requireUserId } from '../../accounts/index.js';
import { visibleTo } from '../../articles/index.js';
import {
  groupedBy,
  inOrderOf,
  isId,
  notFound,
  pageOfRows,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Actor,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import { BLANK, CommentEntity, type Comment, type CommentStatus } from './comment.entity.js';

const COLUMNS = `c.id, c.article_id as "articleId", c.parent_id as "parentId", c.user_id as "userId", c.text, c.fingerprint, c.version,
  c.status, c.tonality, c.spam_signals as "spamSignals", c.deleted, c.created_at as "createdAt", c.edited_at as "editedAt"`;

/** A page of the comments on an article, or of the replies to a comment. */
interface ThreadRequest extends PageRequest {
  id: string;
}

/** The SQL condition on `comments c` for those whose words the actor may read. `mayRead` says the same. */
function readableBy(actor: Actor, parameters: Parameters): string {
  if (can(actor, 'moderate comments')) return 'not c.deleted';
  return `(not c.deleted and (c.status = 'VISIBLE' or c.user_id = ${parameters.add(actor.userId)}))`;
}

function mayRead(actor: Actor, { status, userId }: Comment): boolean {
  return (
    status === 'VISIBLE' || can(actor, 'moderate comments') || (userId !== null && userId === actor.userId)
  );
}

/** Any other comment keeps its place while there is a reply below it to read. */
function inThreadFor(actor: Actor, parameters: Parameters): string {
  const reader = `${parameters.add(actor.userId)}::bigint, ${can(actor, 'moderate comments')}`;
  return `(${readableBy(actor, parameters)} or has_readable_reply(c.id, ${reader}))`;
}

function onVisibleArticle(actor: Actor, parameters: Parameters): string {
  return `exists (select from articles a where a.id = c.article_id and ${visibleTo(actor, parameters)})`;
}

/** To those who may not read it, a comment looks like a deleted one. */
function shownTo(actor: Actor, comment: Comment): Comment {
  return mayRead(actor, comment) ? comment : { ...comment, ...BLANK, version: 1 };
}

export async function findComments(ctx: Context, ids: readonly string[]): Promise<(Comment | null)[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<Comment>(
    `select ${COLUMNS} from comments c where c.id = any(${parameters.add(ids.filter(isId))})
     and ${inThreadFor(ctx.actor, parameters)} and ${onVisibleArticle(ctx.actor, parameters)}`,
    parameters.values,
  );
  return inOrderOf(ids, rows).map((row) => row && shownTo(ctx.actor, row));
}

export async function requireComment(ctx: Context, id: string): Promise<Comment> {
  const [comment] = await findComments(ctx, [id]);
  if (!comment || comment.deleted) throw notFound('comment', id);
  return comment;
}

export function commentsOfArticles(
  ctx: Context,
  requests: readonly ThreadRequest[],
): Promise<Page<Comment>[]> {
  return readThreads(ctx, requests, 'c.article_id = asked.id and c.parent_id is null');
}

export function repliesToComments(
  ctx: Context,
  requests: readonly ThreadRequest[],
): Promise<Page<Comment>[]> {
  return readThreads(ctx, requests, 'c.parent_id = asked.id');
}

/** One statement for all the pages, and one more if any is asked for its total. Oldest first. */
async function readThreads(
  ctx: Context,
  requests: readonly ThreadRequest[],
  belongs: string,
): Promise<Page<Comment>[]> {
  const ids = requests.map(({ id }) => id);
  const afterIds = requests.map(({ after }) => (after ? readCursor(after, isId)[0] : '0'));
  const parameters = new Parameters();
  const rows = await ctx.db.query<Comment & { place: string }>(
    `select page.*, (asked.place - 1)::text as place
     from unnest(${parameters.add(ids)}::bigint[], ${parameters.add(afterIds)}::bigint[],
       ${parameters.add(requests.map(pageSize))}::int[]) with ordinality as asked (id, after_id, size, place),
     lateral (select ${COLUMNS} from comments c
       where ${belongs} and c.id > asked.after_id and ${inThreadFor(ctx.actor, parameters)}
       order by c.id limit asked.size + 1) page
     order by page.id`,
    parameters.values,
  );
  const pages = groupedBy(Object.keys(requests), rows, (row) => row.place);
  let totals: Promise<number[]> | undefined;
  return requests.map((request, place) =>
    toPage(
      (pages[place] ?? []).map((row) => shownTo(ctx.actor, row)),
      pageSize(request),
      (comment) => [comment.id],
      async () => {
        totals ??= countEach(ctx, ids, (counted) => `${belongs} and ${inThreadFor(ctx.actor, counted)}`);
        return (await totals)[place] ?? 0;
      },
    ),
  );
}

export function commentCountsOfArticles(ctx: Context, articleIds: readonly string[]): Promise<number[]> {
  return countEach(
    ctx,
    articleIds,
    () => "c.article_id = asked.id and c.status = 'VISIBLE' and not c.deleted",
  );
}

async function countEach(
  ctx: Context,
  ids: readonly string[],
  condition: (parameters: Parameters) => string,
): Promise<number[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ total: number }>(
    `select (select count(*)::int from comments c where ${condition(parameters)}) as total
     from unnest(${parameters.add(ids)}::bigint[]) with ordinality as asked (id, place) order by place`,
    parameters.values,
  );
  return rows.map((row) => row.total);
}

export function listComments(
  ctx: Context,
  status: CommentStatus,
  request: PageRequest,
): Promise<Page<Comment>> {
  requirePermission(ctx.actor, 'moderate comments');
  return pageOfRows(ctx.db, CommentEntity, { status, deleted: false }, request);
}

export function listOwnComments(ctx: Context, request: PageRequest): Promise<Page<Comment>> {
  return pageOfRows(ctx.db, CommentEntity, { userId: requireUserId(ctx.actor), deleted: false }, request);
}
