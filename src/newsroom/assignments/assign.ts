import { xor } from 'es-toolkit/array';
import { Any, In } from 'typeorm';
import { can, requirePermission, ROLES } from '../../accounts/index.js';
import {
  actedOnSchedule,
  forgetCreations,
  Refusal,
  requireRow,
  takeLock,
  type Context,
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
import { deadlineFrom, distributionSettings } from './settings.js';
import { NEWCOMER_PATIENCE, shareOut, type Grounds, type Share } from './share-out.js';
import { HANDED_IN, tellAuthors } from './steps.js';
import { lockWaitingDigests } from './waiting-digests.js';

const EXPLANATIONS: Record<Grounds, string> = {
  RATING: 'The highest rating among the least busy authors who can take this digest',
  NEWCOMER: `A newcomer's turn, after ${NEWCOMER_PATIENCE} digests went to others`,
  FIT: 'The first choice for this digest was needed for one that fewer authors can take',
};
const ROWS_PER_INSERT = 1000;

type Pairing = Pick<Assignment, 'digestId' | 'authorId'>;
export type ProposedAssignment = Pairing & Pick<Assignment, 'reason'>;

const keyOf = ({ digestId, authorId }: Pairing): string => `${digestId} ${authorId}`;

/** A moderator's choice goes before the author's categories, but not before their capacity. */
export async function assignDigest(
  ctx: Context,
  input: { digestId: string; authorId: string; dueAt?: Date | null },
): Promise<Assignment> {
  requirePermission(ctx.actor, 'assign digests');
  const { digestId, authorId, dueAt } = input;
  if (dueAt && dueAt <= ctx.now()) throw new Refusal('BAD_USER_INPUT', 'dueAt must be in the future.');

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
    const [assignment] = await offer(
      ctx,
      tx,
      [{ digestId, authorId, reason: 'Chosen by a moderator.' }],
      dueAt,
    );
    return assignment as Assignment;
  });
}

/** With `previewed`, it makes exactly those offers or none. */
export async function distributeDigests(
  ctx: Context,
  previewed?: readonly Pairing[] | null,
): Promise<Assignment[]> {
  requirePermission(ctx.actor, 'assign digests');
  return ctx.transaction(async (tx) => {
    await takeLock(tx, ASSIGNING_LOCK);
    await takeBackStalled(ctx, tx);
    const authors = await activeAuthors(tx);
    if (authors.every((author) => author.openAssignments >= author.capacity)) return [];
    const { shares, timesPassedOver } = shareOut(await lockWaitingDigests(tx), authors);
    if (shares.length === 0) return [];
    const proposed = shares.map(propose);
    // A distribution is stored nowhere, so its offers stand in for a version.
    if (previewed && xor(proposed.map(keyOf), previewed.map(keyOf)).length > 0) {
      throw new Refusal('CONFLICT', 'The distribution has changed since the preview. Read it and try again.');
    }
    await setTimesPassedOver(tx, timesPassedOver);
    return offer(ctx, tx, proposed);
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
  const rows = await tx.query<{ id: string }>(
    `update assignments s
     set status = case when author.can_write then 'EXPIRED' else 'WITHDRAWN' end, closed_at = $1
     from (select id, role = any($3) and not disabled as can_write from users) author
     where author.id = s.author_id and s.status = any($2)
       and (not author.can_write or s.due_at < $1) and not exists (${HANDED_IN})
     returning s.id`,
    [ctx.now(), OPEN, writerRoles],
  );
  if (rows.length === 0) return;
  const ids = rows.map(({ id }) => id);
  const stalled = await tx.manager.findBy(AssignmentEntity, { id: Any(ids) });
  await tellAuthors(ctx, tx, stalled);
  await tx.emit(assignmentsChanged, stalled.map(stepOf));
  await tx.emit(actedOnSchedule, { action: 'takeBackAssignments', details: { ids } });
}

async function offer(
  ctx: Context,
  tx: Transaction,
  proposed: ProposedAssignment[],
  deadline?: Date | null,
): Promise<Assignment[]> {
  const createdAt = ctx.now();
  const dueAt = deadline ?? (await deadlineFrom(tx, createdAt));
  const offers = proposed.map((one) => ({
    ...one,
    status: 'OFFERED' as const,
    createdAt,
    dueAt,
    closedAt: null,
  }));
  const assignments = await tx.manager.save(AssignmentEntity, offers, { chunk: ROWS_PER_INSERT });
  // Automatic distribution may come between two clicks, and is no sign that the digest's maker knows of it.
  if (ctx.actor.userId ?? ctx.actor.apiKeyId) {
    const digestIds = offers.map(({ digestId }) => digestId);
    await forgetCreations(tx, 'digests', digestIds);
  }
  await tellAuthors(ctx, tx, assignments);
  await tx.emit(assignmentsOffered, assignments.map(stepOf));
  return assignments;
}

function propose({ digest, author, grounds }: Share): ProposedAssignment {
  const facts = [
    `rating ${author.rating.toFixed(1)}`,
    `${author.openAssignments} of ${author.capacity} places taken before this distribution`,
    author.categoryIds.length > 0 ? 'covers its subject' : 'takes any subject',
  ];
  return {
    digestId: digest.id,
    authorId: author.id,
    reason: `${EXPLANATIONS[grounds]} (${facts.join('; ')}).`,
  };
}
