import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../platform/index.js';

/** Each kind of notice, with the words that begin its subject. */
export const NOTICE_HEADINGS = {
  ASSIGNED: 'New assignment',
  ASSIGNMENT_WITHDRAWN: 'Assignment withdrawn',
  ASSIGNMENT_EXPIRED: 'Assignment expired',
  CHANGES_REQUESTED: 'Changes requested',
  REJECTED: 'Rejected',
  SCHEDULED: 'Scheduled',
  PUBLISHED: 'Published',
  UNPUBLISHED: 'Unpublished',
  TRASHED: 'Put in the trash',
};

export const NoticeEntity = defineEntity({
  name: 'Notice',
  tableName: 'notices',
  columns: {
    id: idColumn,
    userId: referenceTo('User', 'CASCADE'),
    kind: holding<keyof typeof NOTICE_HEADINGS>({ type: 'text' }),
    subject: { type: 'text' },
    note: { type: 'text', nullable: true },
    articleId: referenceTo('Article', 'SET NULL'),
    assignmentId: referenceTo('Assignment', 'SET NULL'),
    createdAt: { type: 'timestamptz' },
    readAt: { type: 'timestamptz', nullable: true },
  },
  indices: ['user', 'article', 'assignment'].map((key) => ({
    name: `notices_by_${key}`,
    synchronize: false,
  })),
});

export type Notice = RowOf<typeof NoticeEntity>;
