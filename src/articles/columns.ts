import { snakeCase } from '../platform/database/naming.js';
import { SMALL_TABLES_VERSION } from '../platform/index.js';
import { ArticleEntity, type Article } from './article.entity.js';

/** An article as read for a user. */
export interface ArticleView extends Article {
  /** How new the sources and categories in memory must be to describe this row. */
  smallTablesVersion?: number;
}

export type ArticleColumn = keyof ArticleView;
export type ArticleWith<Column extends ArticleColumn> = Pick<ArticleView, 'id' | Column>;

const SELECT_ITEMS = new Map<string, string>([
  ...Object.keys(ArticleEntity.options.columns).map(
    (column) => [column, `a.${snakeCase(column)} as "${column}"`] as const,
  ),
  ['smallTablesVersion', `${SMALL_TABLES_VERSION} as "smallTablesVersion"`],
]);

export function isArticleColumn(name: string): name is ArticleColumn {
  return SELECT_ITEMS.has(name);
}

/** The select list on `articles a` for the id and these columns, in a fixed order so that statements are reused. */
export function selectList(columns: readonly ArticleColumn[]): string {
  const items: string[] = [];
  for (const [column, item] of SELECT_ITEMS) {
    if (column === 'id' || columns.includes(column as ArticleColumn)) items.push(item);
  }
  return items.join(', ');
}
