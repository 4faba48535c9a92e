import { In } from 'typeorm';
import { can, forgetCreations, requirePermission, ROLES } from '../../accounts/index.js';
import {
  actedOnSchedule,
  Refusal,
  requireRow,
  takeLock,
  type Context,
  type Queryable,
  type Transaction,
} from '../../platform/index.js';
import { DigestEntity } from '../digests/index.js';
import {
  ASSIGNING_LOCK,
  AssignmentEntity,
  assignmentsChanged,
  assignmentsOffered,
  HOLDING,
  OPEN,
  stepOf,
  type Assignment,
} from './assignment.entity.js';
import { activeAuthors, requireProfile, requireWriter, setTimesPassedOver } from './authors.js';
import { requirePreviewed, type Offer } from './require-previewed.js';
import { deadlineFrom, distributionSettings } from './settings.js';
import { NEWCOMER_PATIENCE, shareOut, type Grounds, type Share } from './share-out.js';
import { HANDED_IN } from './steps.js';
import { tellAuthors, type AssignmentNews } from './tell-authors.js';
import { lockWaitingDigests } from './waiting-digests.js';

const EXPLANATIONS: Record<Grounds, string> = {
  RATING: 'The highest rating among the least busy authors who can take this digest',
  NEWCOMER: `A newcomer's turn, after ${NEWCOMER_PATIENCE} digests went to others`,
  FIT: 'The first choice for this digest was needed for one that fewer authors can take',
};
const ROWS_PER_INSERT = 1000;

export type ProposedAssignment = Pick<Assignment, 'digestId' | 'authorId' | 'reason'>;

/** A moderator's choice goes before the author's categories, but not before their capacity. */
export async function assignDigest(
  ctx: Context,
  input: { digestId: string; authorId: string; dueAt?: Date | null },
): Promise<Assignment> {
  requirePermission(ctx.actor, 'assign digests');
  const { digestId, authorId, dueAt } = input;
  const now = ctx.now();
  if (dueAt && dueAt <= now) throw new Refusal('BAD_USER_INPUT', 'dueAt must be in the future.');

  return ctx.transaction(async (tx) => {
    await takeLock(tx, ASSIGNING_LOCK);
    await takeBackStalled(ctx, tx);
    await requireRow(tx, DigestEntity, digestId, { lock: true });
    const { name, disabled } = await requireWriter(tx, authorId);
    if (disabled) throw new Refusal('BAD_USER_INPUT', `The account of ${name} is disabled.`);
    if (await tx.manager.existsBy(AssignmentEntity, { digestId, status: In(HOLDING) })) {
      throw new Refusal('CONFLICT', 'This digest is already assigned.');
    }
    const { openAssignments, capacity } = await requireProfile(tx, authorId);
    if (openAssignments >= capacity) {
      throw new Refusal(
        'CONFLICT',
        `${name} has no room: ${openAssignments} open, with a capacity of ${capacity}.`,
      );
    }
    const terms = await offerTerms(tx, now, dueAt);
    const assignment = await tx.manager.save(AssignmentEntity, {
      ...terms,
      digestId,
      authorId,
      reason: 'Chosen by a moderator.',
    });
    await forgetCreations(tx, 'digests', [digestId]);
    await tellAuthors(ctx, tx, [assignment]);
    await tx.emit(assignmentsOffered, [stepOf(assignment)]);
    return assignment;
  });
}

/** With `previewed`, it makes exactly those offers or none. */
export async function distributeDigests(
  ctx: Context,
  previewed?: readonly Offer[] | null,
): Promise<Assignment[]> {
  requirePermission(ctx.actor, 'assign digests');
  return ctx.transaction(async (tx) => {
    await takeLock(tx, ASSIGNING_LOCK);
    await takeBackStalled(ctx, tx);
    const authors = await activeAuthors(tx);
    if (authors.every((author) => author.openAssignments >= author.capacity)) return [];
    const { shares, timesPassedOver } = shareOut(await lockWaitingDigests(tx), authors);
    if (shares.length === 0) return [];
    if (previewed) requirePreviewed(shares.map(propose), previewed);

    await setTimesPassedOver(tx, timesPassedOver);
    const terms = await offerTerms(tx, ctx.now());
    const offers = shares.map((share) => ({ ...terms, ...propose(share) }));
    const assignments = await tx.manager.save(AssignmentEntity, offers, { chunk: ROWS_PER_INSERT });
    // Automatic distribution may come between two clicks, and is no sign that the digest's maker knows of it.
    if (ctx.actor.userId ?? ctx.actor.apiKeyId) {
      const digestIds = offers.map(({ digestId }) => digestId);
      await forgetCreations(tx, 'digests', digestIds);
    }
    await tellAuthors(ctx, tx, assignments);
    await tx.emit(assignmentsOffered, assignments.map(stepOf));
    return assignments;
  });
}

export async function previewDistribution(ctx: Context): Promise<ProposedAssignment[]> {
  requirePermission(ctx.actor, 'assign digests');
  return shareOut(await lockWaitingDigests(ctx.db), await activeAuthors(ctx.db)).shares.map(propose);
}

export async function distributeIfAutomatic(ctx: Context): Promise<void> {
  if (!(await distributionSettings(ctx)).automatic) return;
  const ids = (await distributeDigests(ctx)).map(({ id }) => id);
  if (ids.length > 0) {
    await ctx.transaction((tx) =>
      tx.emit(actedOnSchedule, { action: 'distributeDigests', details: { ids } }),
    );
  }
}

/** For the timer. It also brings new authors, and digests whose articles got categories, into distribution. */
export async function reviewAssignments(ctx: Context): Promise<void> {
  await ctx.transaction((tx) => takeBackStalled(ctx, tx));
  await distributeIfAutomatic(ctx);
}

/** Work that is handed in stays with its author, or a second one would write the digest up again. */
async function takeBackStalled(ctx: Context, tx: Transaction): Promise<void> {
  const writerRoles = ROLES.filter((role) => can({ role }, 'write articles'));
  const stalled = await tx.query<AssignmentNews>(
    `update assignments s
     set status = case when author.can_write then 'EXPIRED' else 'WITHDRAWN' end, closed_at = $1
     from (select id, role = any($3) and not disabled as can_write from users) author
     where author.id = s.author_id and s.status = any($2)
       and (not author.can_write or s.due_at < $1) and not exists (${HANDED_IN})
     returning s.id, s.digest_id as "digestId", s.author_id as "authorId", s.status, s.due_at as "dueAt"`,
    [ctx.now(), OPEN, writerRoles],
  );
  if (stalled.length === 0) return;
  await tellAuthors(ctx, tx, stalled);
  await tx.emit(assignmentsChanged, stalled.map(stepOf));
  await tx.emit(actedOnSchedule, {
    action: 'takeBackAssignments',
    details: { ids: stalled.map(({ id }) => id) },
  });
}

async function offerTerms(
  tx: Queryable,
  now: Date,
  dueAt?: Date | null,
): Promise<Pick<Assignment, 'status' | 'createdAt' | 'dueAt' | 'closedAt'>> {
  return { status: 'OFFERED', createdAt: now, dueAt: dueAt ?? (await deadlineFrom(tx, now)), closedAt: null };
}

function propose(share: Share): ProposedAssignment {
  return { digestId: share.digest.id, authorId: share.author.id, reason: explain(share) };
}

function explain({ author, grounds }: Share): string {
  const facts = [
    `rating ${author.rating.toFixed(1)}`,
    `${author.openAssignments} of ${author.capacity} places taken before this distribution`,
    author.categoryIds.length > 0 ? 'covers its subject' : 'takes any subject',
  ];
  return `${EXPLANATIONS[grounds]} (${facts.join('; ')}).`;
}
