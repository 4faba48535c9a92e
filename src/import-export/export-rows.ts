import { VISITOR } from '../accounts/index.js';
import { ARTICLE_FIELDS, FIELD_NAMES, listedFor, lockedFor, type ArticleFilter } from '../articles/index.js';
import { snakeCase } from '../platform/database/naming.js';
import { Parameters, type Context } from '../platform/index.js';
import type { ExportedArticle } from '../sources/files/index.js';
import { listCategories, pathOf } from '../pipeline/index.js';

const PAGE_SIZE = 200;

/** What an export has besides the stored fields, or in their place: each with its SQL on `articles a`. */
const COMPUTED: Record<string, string> = {
  // The time first seen is not the source's date, and must not pass for one.
  publishedAt: `case when a.date_precision is not null or a.origin = 'WRITTEN' then a.published_at end`,
  byline: 'coalesce(a.byline, (select name from users where id = a.author_id))',
  keywords: 'a.keywords[1:10]',
  categories: 'a.category_ids',
  categoriesGuessed: 'not exists (select from category_corrections where article_id = a.id)',
  duplicateOf: '(select coalesce(external_id, id::text) from articles where id = a.duplicate_of_id)',
  entities: `(select coalesce(jsonb_agg(distinct jsonb_build_object('text', f.text, 'type', t.lineage[1])), '[]')
    from article_entities n, unnest(n.forms, n.form_entity_ids) as f (text, id),
      lateral (select types from entities where id = f.id limit 1) e, entity_types t
    where n.article_id = a.id and t.name = any(e.types))`,
  categoryPaths: 'a.category_ids',
  isPaid: lockedFor(VISITOR, new Parameters()),
  paywallTeaser: `a.paywall_teaser ->> 'text'`,
  // Not its address, which is the admins' alone.
  source: `(select json_build_object('id', id::text, 'name', name, 'adapter', adapter) from sources where id = a.source_id)`,
  credits: `(select coalesce(json_agg(json_build_object(
      'title', title, 'url', url, 'sourceName', source_name, 'articleId', credited_id::text) order by position), '[]')
    from credits where article_id = a.id)`,
  version: 'a.content_version',
  scheduledFor: '(select publish_at from scheduled_articles where article_id = a.id)',
  markdown: '(select markdown from revisions where article_id = a.id order by version desc limit 1)',
};

/** Scripts may count on the order of a CSV file's columns. A field that is not named here comes after these. */
const RELEASED_ORDER =
  `id externalId title url publishedAt datePrecision byline authors doi venue language tags keywords
  categories categoriesGuessed summary tonality duplicateOf storyId entities status isPublic createdAt imageUrl pdfUrl
  enclosures text html categoryPaths origin slug price isPaid paywallTeaser source credits authorId version updatedAt
  scheduledFor toneScore media markdown`.split(/\s+/);

const STORED = FIELD_NAMES.filter((name) => ARTICLE_FIELDS[name].isExported);
export const EXPORTED_FIELDS = [...new Set([...RELEASED_ORDER, ...STORED, ...Object.keys(COMPUTED)])];
const SELECT_LIST = EXPORTED_FIELDS.map(
  (name) => `${COMPUTED[name] ?? `a.${snakeCase(name)}`} as "${name}"`,
).join(', ');

interface Row extends ExportedArticle {
  categoryPaths?: string[][];
}

/** The matching articles in the order they were stored, a page at a time. Duplicates count unless the filter says no. */
export async function* exportRows(ctx: Context, filter: ArticleFilter): AsyncGenerator<Row[]> {
  const paths = new Map(
    (await listCategories(ctx)).map((node) => [node.id, pathOf(node).map(({ name }) => name)]),
  );
  const wanted = { ...filter, includeDuplicates: filter.includeDuplicates ?? true };
  for (let afterId: string | undefined = '0'; afterId !== undefined;) {
    const parameters = new Parameters();
    const rows: Row[] = await ctx.db.query<Row>(
      `select ${SELECT_LIST} from articles a
       where a.id > ${parameters.add(afterId)} and ${listedFor(ctx.actor, wanted, parameters)}
       order by a.id limit ${PAGE_SIZE}`,
      parameters.values,
    );
    yield rows.map((row) => {
      const categoryPaths = row.categories.map((id) => paths.get(id)).filter((path) => path !== undefined);
      return { ...row, categories: categoryPaths.flatMap((path) => path.slice(-1)), categoryPaths };
    });
    afterId = rows[PAGE_SIZE - 1]?.id;
  }
}
