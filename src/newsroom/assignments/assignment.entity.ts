import {
  defineEntity,
  defineEvent,
  holding,
  idColumn,
  referenceTo,
  type RowOf,
} from '../../platform/index.js';

export type AssignmentStatus = 'OFFERED' | 'ACCEPTED' | 'COMPLETED' | 'DECLINED' | 'EXPIRED' | 'WITHDRAWN';

/** These take up an author's room. */
export const OPEN: AssignmentStatus[] = ['OFFERED', 'ACCEPTED'];
/** A digest has at most one assignment in these; with none, it waits for an author. */
export const HOLDING: AssignmentStatus[] = [...OPEN, 'COMPLETED'];

/** Held while counting an author's room and filling it. */
export const ASSIGNING_LOCK = 'assigning digests';

/** An author may have more room, or a digest waits again. */
export const workloadChanged = defineEvent<object>('workload changed');

type AssignmentStep = Pick<Assignment, 'digestId' | 'authorId' | 'status'> & { assignmentId: string };

export const assignmentsOffered = defineEvent<AssignmentStep[]>('assignments offered');
/** Their status changed after the offer. */
export const assignmentsChanged = defineEvent<AssignmentStep[]>('assignments changed');

export function stepOf({ id, digestId, authorId, status }: Assignment): AssignmentStep {
  return { assignmentId: id, digestId, authorId, status };
}

export const AssignmentEntity = defineEntity({
  name: 'Assignment',
  tableName: 'assignments',
  columns: {
    id: idColumn,
    digestId: referenceTo('Digest', 'CASCADE'),
    authorId: referenceTo('User', 'CASCADE'),
    status: holding<AssignmentStatus>({ type: 'text' }),
    reason: { type: 'text' },
    createdAt: { type: 'timestamptz' },
    dueAt: { type: 'timestamptz' },
    closedAt: { type: 'timestamptz', nullable: true },
  },
  indices: [
    { columns: ['digestId'] },
    { columns: ['authorId'] },
    { name: 'assignments_one_per_digest', synchronize: false },
  ],
});

export type Assignment = RowOf<typeof AssignmentEntity>;
