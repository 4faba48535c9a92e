import DataLoader from 'dataloader';
import type { FieldNode, GraphQLResolveInfo } from 'graphql';
import {
  findArticles,
  isArticleColumn,
  type ArticleColumn,
  type ArticleView,
  type Reader,
} from '../../articles/index.js';
import { MAX_PAGE_SIZE, type Role } from '../../platform/index.js';
import { load, type ApiContext } from '../context.js';
import { fieldsOf } from './selected-fields.js';

/** By these, `track-seen-versions.ts` knows which body a reviewer is shown. */
const IN_REVIEW: ArticleColumn[] = ['status', 'contentVersion'];

/**
 * Fields of `Article` that are resolved from columns of another name. Any other field needs its namesake or the id.
 * test/articles/selection.test.ts fails for a resolver that reads a column which is missing here.
 */
const COLUMNS_BEHIND_FIELD = new Map<string, ArticleColumn[]>([
  ['author', ['authorId']],
  ['source', ['sourceId', 'smallTablesVersion']],
  ['categories', ['categoryIds', 'smallTablesVersion']],
  ['media', ['media', 'isOpen']],
  ['html', ['html', 'media', 'isOpen', ...IN_REVIEW]],
  ['text', ['text', ...IN_REVIEW]],
  ['markdown', IN_REVIEW],
  ['imageUrl', ['imageUrl', 'media', 'isOpen']],
  ['summaryWithin', ['text']],
  ['duplicateOf', ['duplicateOfId']],
  ['version', ['contentVersion']],
  ['story', ['storyId']],
  ['startsStory', ['storyId']],
]);

const columnsBySelection = new WeakMap<readonly FieldNode[], ArticleColumn[]>();

/** The columns needed for what a query selects of an article, or of the articles in a connection. */
export function selectedColumns(info: GraphQLResolveInfo, under?: 'nodes'): ArticleColumn[] {
  let columns = columnsBySelection.get(info.fieldNodes);
  if (!columns) {
    const articles = under
      ? fieldsOf(info.fieldNodes, info.fragments).filter((field) => field.name.value === under)
      : info.fieldNodes;
    columns = [
      ...new Set(fieldsOf(articles, info.fragments).flatMap((field) => columnsBehind(field.name.value))),
    ];
    columnsBySelection.set(info.fieldNodes, columns);
  }
  return columns;
}

/** For a field that points to an article: null when there is none that the caller may read. */
export function loadArticle(
  ctx: ApiContext,
  id: string,
  info: GraphQLResolveInfo,
): Promise<ArticleView | null> {
  return load(ctx, articlesById, { id, columns: selectedColumns(info) });
}

type ArticleLoader = DataLoader<string, ArticleView | null>;

const createSharedLoaders = (): WeakMap<ArticleColumn[], Map<Role | null, ArticleLoader>> => new WeakMap();

/** Like `loadArticle`, but requests that arrive together share a statement, if their role is all that counts. */
export function loadArticleAcrossRequests(
  ctx: ApiContext,
  id: string,
  info: GraphQLResolveInfo,
): Promise<ArticleView | null> {
  const { role, userId } = ctx.actor;
  if (userId !== null || ctx.share.isCostly) return loadArticle(ctx, id, info);
  const columns = selectedColumns(info);
  const loadersByColumns = ctx.shared(createSharedLoaders);
  const loaders = loadersByColumns.get(columns) ?? new Map<Role | null, ArticleLoader>();
  const loader =
    loaders.get(role) ?? createSharedLoader({ db: ctx.db.unsupervised, actor: { role, userId } }, columns);
  loadersByColumns.set(columns, loaders.set(role, loader));
  return loader.load(id);
}

function createSharedLoader(reader: Reader, columns: ArticleColumn[]): ArticleLoader {
  return new DataLoader((ids) => findArticles(reader, ids, columns), {
    cache: false,
    maxBatchSize: MAX_PAGE_SIZE,
    batchScheduleFn: setImmediate,
  });
}

/** For a field that lists articles: those that the caller may read, in the ids' order. */
export async function loadReadableArticles(
  ctx: ApiContext,
  ids: readonly string[],
  info: GraphQLResolveInfo,
  under?: 'nodes',
): Promise<ArticleView[]> {
  const columns = selectedColumns(info, under);
  const articles = await Promise.all(ids.map((id) => load(ctx, articlesById, { id, columns })));
  return articles.filter((article) => article !== null);
}

function articlesById(
  ctx: ApiContext,
  keys: readonly { id: string; columns: ArticleColumn[] }[],
): Promise<(ArticleView | null)[]> {
  const ids = keys.map((key) => key.id);
  const selections = new Set(keys.map((key) => key.columns));
  return findArticles(ctx, ids, [...selections].flat());
}

function columnsBehind(field: string): ArticleColumn[] {
  return COLUMNS_BEHIND_FIELD.get(field) ?? (isArticleColumn(field) ? [field] : []);
}
