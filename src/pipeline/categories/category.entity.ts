import { EntitySchema } from 'typeorm';
import { idColumn, referenceTo } from '../../platform/index.js';

export interface Category {
  id: string;
  name: string;
  parentId: string | null;
  /** Words and phrases that put an article in this category. */
  rules: string[];
}

export const CategoryEntity = new EntitySchema<Category>({
  name: 'Category',
  tableName: 'categories',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    parentId: { ...referenceTo('Category'), nullable: true },
    rules: { type: 'text', array: true, default: '{}' },
  },
});
