import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';
import type { TopicModel } from '../../text/lattice/topic-model.js';

export interface Topic {
  id: string;
  ownerId: string;
  /** What it was started with. */
  words: string;
  model: TopicModel;
  /** Grows with every judgment. The model is current when `learntRevision` has caught up. */
  revision: number;
  learntRevision: number;
  createdAt: Date;
}

export const TopicEntity = new EntitySchema<Topic>({
  name: 'Topic',
  tableName: 'topics',
  indices: [{ name: 'topics_by_owner', columns: ['ownerId'] }],
  columns: {
    id: idColumn,
    ownerId: referenceTo('User', 'CASCADE'),
    words: { type: 'text' },
    model: { type: 'jsonb' },
    revision: { type: 'integer' },
    learntRevision: { type: 'integer' },
    createdAt: { type: 'timestamptz' },
  },
});
