import { snakeCase } from '../platform/database/naming.js';
import { SMALL_TABLES_VERSION, type Actor, type Parameters } from '../platform/index.js';
import { FIELD_NAMES, type Article } from './fields.js';
import { lockedFor, OPEN_TO_ALL, TEASER_COLUMNS } from './paywall.js';

/** An article as read for a user. */
export interface ArticleView extends Article {
  /** How new the sources and categories in memory must be to describe this row. */
  smallTablesVersion?: number;
  /** Whether the body columns hold only the teaser. */
  isLocked: boolean;
  /** Whether anybody at all may read the whole of it. */
  isOpen: boolean;
}

export type ArticleColumn = keyof ArticleView;
export type ArticleWith<Column extends ArticleColumn> = Pick<ArticleView, 'id' | Column>;

const EXPRESSIONS = new Map<string, string>([
  ...FIELD_NAMES.map((column) => [column, `a.${snakeCase(column)}`] as const),
  ['smallTablesVersion', SMALL_TABLES_VERSION],
  ['isLocked', 'false'],
  ['isOpen', OPEN_TO_ALL],
]);
const WHEN_LOCKED = new Map([...Object.entries(TEASER_COLUMNS), ['isLocked', 'true']]);

export function isArticleColumn(name: string): name is ArticleColumn {
  return EXPRESSIONS.has(name);
}

/**
 * The select list on `articles a` for the id and these columns, in a fixed order so that statements are reused.
 * Of a paid article that the actor has not bought, it gives the teaser.
 */
export function selectList(columns: readonly ArticleColumn[], actor: Actor, parameters: Parameters): string {
  const items: string[] = [];
  let isLocked: string | undefined;
  for (const [column, expression] of EXPRESSIONS) {
    if (column !== 'id' && !columns.includes(column as ArticleColumn)) continue;
    const standIn = WHEN_LOCKED.get(column);
    if (standIn) isLocked ??= lockedFor(actor, parameters);
    items.push(
      `${standIn ? `case when ${isLocked} then ${standIn} else ${expression} end` : expression} as "${column}"`,
    );
  }
  return items.join(', ');
}
