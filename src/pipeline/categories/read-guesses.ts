import { requirePermission } from '../../accounts/index.js';
import { selectList, visibleTo, type ArticleColumn, type ArticleWith } from '../../articles/index.js';
import {
  countRows,
  isId,
  pageSize,
  Parameters,
  readCursor,
  toPage,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import type { CategoryGuess } from '../../text/analysis/index.js';
import { listCategories, type CategoryNode } from './category-tree.js';

export interface CategoryAssignment extends Pick<CategoryGuess, 'confidence' | 'terms'> {
  category: CategoryNode;
  basis: CategoryGuess['basis'] | 'MODERATOR' | 'SOURCE';
}

/** For each article, its categories with the reasons for them, best first. */
export async function findAssignedCategories(
  ctx: Context,
  articleIds: readonly string[],
): Promise<CategoryAssignment[][]> {
  requirePermission(ctx.actor, 'manage categories');
  const rows = await ctx.db.query<{
    ids: string[] | null;
    isChosen: boolean;
    guesses: CategoryGuess[] | null;
  }>(
    `select (select category_ids from articles where id = r.id) as ids,
       (select true from category_corrections where article_id = r.id) is not null as "isChosen",
       (select guesses from category_guesses where article_id = r.id)
     from unnest($1::bigint[]) with ordinality as r (id, place) order by place`,
    [articleIds],
  );
  const byId = new Map((await listCategories(ctx)).map((category) => [category.id, category]));
  return rows.map(({ ids, isChosen, guesses }) =>
    (ids ?? [])
      .flatMap((id) => byId.get(id) ?? [])
      .map((category): CategoryAssignment => {
        const guess = guesses?.find(
          ({ categoryId, isWithheld }) => categoryId === category.id && !isWithheld,
        );
        return { category, basis: isChosen ? 'MODERATOR' : 'SOURCE', confidence: 1, terms: [], ...guess };
      }),
  );
}

/** Articles whose best guess is doubtful, the last to arrive first. Copies are left out. */
export async function listDoubtfulArticles<Column extends ArticleColumn>(
  ctx: Context,
  request: PageRequest,
  columns: readonly Column[],
): Promise<Page<ArticleWith<Column>>> {
  requirePermission(ctx.actor, 'manage categories');
  const size = pageSize(request);
  const parameters = new Parameters();
  const queue = `category_guesses g join articles a on a.id = g.article_id
    where g.is_doubtful and a.duplicate_of_id is null and a.status in ('GATHERED', 'PUBLISHED')
      and ${visibleTo(ctx.actor, parameters)}`;
  const queueValues = [...parameters.values];
  const start = request.after
    ? `and g.article_id < ${parameters.add(readCursor(request.after, isId)[0])}`
    : '';
  const rows = await ctx.db.query<ArticleWith<Column>>(
    `select ${selectList(columns, ctx.actor, parameters)} from ${queue} ${start} order by g.article_id desc limit ${size + 1}`,
    parameters.values,
  );
  const count = (): Promise<number> => countRows(ctx.db, `from ${queue}`, queueValues);
  return toPage(rows, size, (row) => [row.id], count);
}
