import { defineEntity, holding, idColumn, referenceTo, type RowOf } from '../../platform/index.js';

export const CategoryEntity = defineEntity({
  name: 'Category',
  tableName: 'categories',
  columns: {
    id: idColumn,
    name: { type: 'text' },
    parentId: { ...referenceTo('Category'), nullable: true },
    /** Words and phrases that put an article in this category. */
    rules: holding<string[]>({ type: 'text', array: true, default: '{}' }),
  },
});

export type Category = RowOf<typeof CategoryEntity>;
