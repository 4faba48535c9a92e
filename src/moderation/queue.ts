// Nothing is stored: an item leaves the queue when the stage that owns it has dealt with it.
import { requirePermission } from '../accounts/index.js';
import {
  countRows,
  isId,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Context,
  type Page,
  type PageRequest,
} from '../platform/index.js';
import { IS_WAITING } from '../newsroom/assignments/index.js';
import { IS_RELEASED } from '../articles/index.js';

/** Each kind's id, title, waiting time and article, the most pressing kind first. */
const WAITING = {
  SUBMITTED_ARTICLE: `select id, title, updated_at, id from articles where status = 'SUBMITTED'`,
  UNPAID_INVOICE: `select id, concat_ws(': ', reference, title), created_at, article_id from orders
    where status = 'PENDING' and method = 'INVOICE'`,
  HELD_COMMENT: `select c.id, left(c.text, 200), coalesce(c.edited_at, c.created_at), a.id from comments c
    join articles a on a.id = c.article_id where c.status = 'HELD' and not c.deleted and a.status <> 'TRASHED'`,
  FAILING_SOURCE: `select id, name, coalesce(failing_since, created_at), null::bigint from sources
    where failures > 0 and not paused`,
  UNASSIGNED_DIGEST: `select id, title, created_at, null::bigint from digests d where ${IS_WAITING}`,
  SUGGESTED_DIGEST: `select id, title, created_at, null::bigint from digest_suggestions where status = 'OPEN'`,
  // These can be most of the store. The subquery fetches a title only for those on the page.
  DOUBTFUL_CATEGORY: `select a.id, (select title from articles where id = a.id), a.created_at, a.id
    from category_guesses g join articles a on a.id = g.article_id
    where g.is_doubtful and a.duplicate_of_id is null and ${IS_RELEASED}`,
};

type QueueKind = keyof typeof WAITING;
const KINDS = Object.keys(WAITING) as QueueKind[];

export interface QueueItem {
  kind: QueueKind;
  subjectId: string;
  title: string;
  since: Date;
  articleId: string | null;
  /** For a comment whose whole text is the title. */
  commentVersion: number | null;
}

function itemsOf(kinds: QueueKind[]): string {
  const selects = kinds.map(
    (kind) =>
      `select '${kind}' as kind, ${KINDS.indexOf(kind)} as rank, id as "subjectId", title,
         date_trunc('milliseconds', since) as since, article_id as "articleId"
       from (${WAITING[kind]}) as waiting (id, title, since, article_id)`,
  );
  return `(${selects.join(' union all ')}) items`;
}

/** By kind, and the longest waiting first within each. */
export async function listQueue(
  ctx: Context,
  request: PageRequest & { kind?: QueueKind | null },
): Promise<Page<QueueItem>> {
  requirePermission(ctx.actor, 'see the moderation queue');
  const size = pageSize(request);
  const kinds = request.kind ? [request.kind] : KINDS;
  const parameters = new Parameters();
  const start = request.after ? readPosition(request.after, parameters) : null;
  const pages = kinds.map(
    (kind) => `(select * from ${itemsOf([kind])} ${start ? `where (rank, since, "subjectId") > ${start}` : ''}
      order by since, "subjectId" limit ${size + 1})`,
  );
  const rows = await ctx.db.query<QueueItem & { rank: number }>(
    `select *, (select version from comments where kind = 'HELD_COMMENT' and id = "subjectId" and text = title)
       as "commentVersion"
     from (${pages.join(' union all ')}) pages order by rank, since, "subjectId" limit ${size + 1}`,
    parameters.values,
  );
  const count = (): Promise<number> => countRows(ctx.db, `from ${itemsOf(kinds)}`);
  return toPage(rows, size, (row) => [String(row.rank), String(row.since.getTime()), row.subjectId], count);
}

export async function countQueue(ctx: Context): Promise<{ kind: QueueKind; count: number }[]> {
  requirePermission(ctx.actor, 'see the moderation queue');
  return ctx.db.query(`select kind, count(*)::int from ${itemsOf(KINDS)} group by rank, kind order by rank`);
}

function readPosition(cursor: string, parameters: Parameters): string {
  const isRank = (part: string): boolean => /^\d\d?$/.test(part);
  const [rank, time, id] = readCursor(cursor, isRank, (part) => /^\d{1,14}$/.test(part), isId);
  return `(${parameters.add(rank)}, ${parameters.add(new Date(Number(time)))}, ${parameters.add(id)})`;
}
