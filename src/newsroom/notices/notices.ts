import { In, IsNull } from 'typeorm';
import { requirePermission, requireUserId, UserEntity } from '../../accounts/index.js';
import {
  findRows,
  isId,
  MAX_PAGE_SIZE,
  pageOfRows,
  queueMail,
  Refusal,
  type Context,
  type Page,
  type PageRequest,
  type Transaction,
} from '../../platform/index.js';
import { NOTICE_HEADINGS, NoticeEntity, type Notice } from './notice.entity.js';

const ROWS_PER_INSERT = 1000;

export interface News
  extends Pick<Notice, 'kind'>, Partial<Pick<Notice, 'note' | 'articleId' | 'assignmentId'>> {
  userId: string | null;
  /** Of the article or the digest. */
  title: string;
}

/** Tells people in the API and by mail. Nobody is told what they did themselves, and a disabled account nothing. */
export async function notify(ctx: Context, tx: Transaction, news: News[]): Promise<void> {
  if (news.length === 0) return;
  const userIds = news.map(({ userId }) => userId ?? '');
  const users = await findRows(tx, UserEntity, userIds);
  const addressed = news.flatMap(({ title, ...item }, index) => {
    const user = users[index];
    if (!user || user.disabled || user.id === ctx.actor.userId) return [];
    const subject = `${NOTICE_HEADINGS[item.kind]}: ${title}`;
    const text = item.note ? `${subject}\n\n${item.note}\n` : `${subject}\n`;
    const notice = { ...item, userId: user.id, subject, createdAt: ctx.now() };
    return [{ notice, mail: { to: user.email, subject, text } }];
  });
  if (addressed.length === 0) return;
  const notices = addressed.map(({ notice }) => notice);
  await tx.manager.save(NoticeEntity, notices, { chunk: ROWS_PER_INSERT });
  await queueMail(tx, ...addressed.map(({ mail }) => mail));
}

export function listNotices(
  ctx: Context,
  request: PageRequest & { unreadOnly?: boolean | null },
): Promise<Page<Notice>> {
  requirePermission(ctx.actor, 'read notices');
  const userId = requireUserId(ctx.actor);
  const where = request.unreadOnly ? { userId, readAt: IsNull() } : { userId };
  return pageOfRows(ctx.db, NoticeEntity, where, request);
}

/** With no ids, all of the caller's. Returns how many were unread. */
export async function markNoticesRead(ctx: Context, ids?: readonly string[] | null): Promise<number> {
  requirePermission(ctx.actor, 'read notices');
  if (ids && ids.length > MAX_PAGE_SIZE) {
    throw new Refusal('BAD_USER_INPUT', `ids: give at most ${MAX_PAGE_SIZE}, or none to mark all`);
  }
  const unread = { userId: requireUserId(ctx.actor), readAt: IsNull() };
  const where = ids ? { ...unread, id: In(ids.filter(isId)) } : unread;
  const { affected } = await ctx.db.manager.update(NoticeEntity, where, { readAt: ctx.now() });
  return affected ?? 0;
}
