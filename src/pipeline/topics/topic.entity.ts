import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../platform/index.js';
import type { TopicModel } from '../../text/lattice/topic-model.js';

export const TopicEntity = defineEntity({
  name: 'Topic',
  tableName: 'topics',
  indices: [{ name: 'topics_by_owner', columns: ['ownerId'] }],
  columns: {
    id: idColumn,
    ownerId: referenceTo('User', 'CASCADE'),
    /** What it was started with. */
    words: { type: 'text' },
    model: holding<TopicModel>({ type: 'jsonb' }),
    /** Grows with every judgment. The model is current when `learntRevision` has caught up. */
    revision: { type: 'integer' },
    learntRevision: { type: 'integer' },
    createdAt: { type: 'timestamptz' },
  },
});

export type Topic = RowOf<typeof TopicEntity>;
