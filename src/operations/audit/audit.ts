import { And, LessThanOrEqual, MoreThanOrEqual, Raw, type FindOptionsWhere } from 'typeorm';
import {
  isId,
  pageOfRows,
  Refusal,
  refusalIfRaced,
  type Actor,
  type ScheduledAction,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
} from '../../platform/index.js';
import { AuditEntryEntity, type AuditEntry } from './audit-entry.entity.js';
import { requirePermission, VISITOR } from '../../accounts/index.js';

type Action = Pick<AuditEntry, 'channel' | 'action'> & Partial<Pick<AuditEntry, 'subjectId' | 'details'>>;
/** What is known only once the action is done, such as the id of a new row. */
type Aftermath = Partial<Pick<AuditEntry, 'subjectId' | 'userId'>>;

export interface AuditFilter {
  userId?: string | null;
  subjectId?: string | null;
  action?: string | null;
  channel?: AuditEntry['channel'] | null;
  outcome?: AuditEntry['outcome'] | null;
  from?: Date | null;
  to?: Date | null;
}

/**
 * Does `work` and logs it. The entry is written first, so that no change goes unrecorded if the process dies.
 * A visitor's attempts are logged only when they succeed, or anybody could fill the log.
 */
export async function audited<Result>(
  ctx: Context,
  action: Action,
  work: () => Promise<Result>,
  aftermathOf: (result: Result) => Aftermath = () => ({}),
): Promise<Result> {
  const id =
    ctx.actor.role === null ? null : await write(ctx.actor, ctx.db, { ...action, outcome: 'STARTED' });

  async function close(ending: Aftermath & Pick<AuditEntry, 'outcome'>): Promise<void> {
    try {
      if (id !== null) await ctx.db.manager.update(AuditEntryEntity, id, ending);
      else if (ending.outcome === 'DONE') await write(ctx.actor, ctx.db, { ...action, ...ending });
    } catch (err) {
      // The work's own result is what the caller must learn.
      ctx.log.error({ err, action: action.action }, 'An audit entry could not be completed.');
    }
  }

  try {
    const result = await work();
    await close({ ...aftermathOf(result), outcome: 'DONE' });
    return result;
  } catch (thrown) {
    const error = refusalIfRaced(thrown);
    await close({ outcome: error instanceof Refusal ? 'REFUSED' : 'FAILED' });
    throw error;
  }
}

/** It may have been done in passing during somebody's request, which does not make it theirs. */
export async function auditScheduled(tx: Queryable, action: ScheduledAction): Promise<void> {
  await write(VISITOR, tx, { ...action, channel: 'SCHEDULE', outcome: 'DONE' });
}

async function write(
  { userId, apiKeyId, role }: Actor,
  db: Queryable,
  entry: Action & Aftermath & Pick<AuditEntry, 'outcome'>,
): Promise<string> {
  const { identifiers } = await db.manager.insert(AuditEntryEntity, {
    details: {},
    ...entry,
    userId: userId ?? entry.userId,
    apiKeyId,
    role,
    createdAt: new Date(),
  });
  return String(identifiers[0]?.id);
}

export function listAuditEntries(
  ctx: Context,
  request: PageRequest & { filter?: AuditFilter | null },
): Promise<Page<AuditEntry>> {
  requirePermission(ctx.actor, 'read the audit log');
  const { userId, subjectId, action, channel, outcome, from, to } = request.filter ?? {};
  const where: FindOptionsWhere<AuditEntry> = {};
  // No row has the id 0.
  if (userId != null) where.userId = isId(userId) ? userId : '0';
  if (subjectId != null) where.subjectId = isId(subjectId) ? subjectId : '0';
  if (action) where.action = Raw((column) => `strpos(lower(${column}), lower(:action)) > 0`, { action });
  if (channel) where.channel = channel;
  if (outcome) where.outcome = outcome;
  const bounds = [...(from ? [MoreThanOrEqual(from)] : []), ...(to ? [LessThanOrEqual(to)] : [])];
  if (bounds.length > 0) where.createdAt = And(...bounds);
  return pageOfRows(ctx.db, AuditEntryEntity, where, request);
}

/** The entries stay under the account's number, so that leaving hides no action. The words that the person typed go. */
export async function eraseAuditedTexts(tx: Queryable, userId: string): Promise<void> {
  await tx.query(
    `update audit_entries set details = details - 'title' - 'slug' #- '{input,title}' #- '{input,slug}'
     where user_id = $1`,
    [userId],
  );
}
