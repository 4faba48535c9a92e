import { VISITOR } from '../accounts/index.js';
import { listedFor, lockedFor, type ArticleFilter } from '../articles/index.js';
import { Parameters, type Context } from '../platform/index.js';
import type { ExportedArticle } from '../sources/files/index.js';
import { listCategories, pathOf } from '../pipeline/index.js';

const PAGE_SIZE = 200;

/** An exported row: each field, and the SQL on `articles a` that gives it. A new field is one more line here. */
const FIELDS = {
  id: 'a.id',
  externalId: 'a.external_id',
  title: 'a.title',
  url: 'a.url',
  // The time first seen is not the source's date, and must not pass for one.
  publishedAt: `case when a.date_precision is not null or a.origin = 'WRITTEN' then a.published_at end`,
  datePrecision: 'a.date_precision',
  byline: 'coalesce(a.byline, (select name from users where id = a.author_id))',
  authors: 'a.authors',
  doi: 'a.doi',
  venue: 'a.venue',
  language: 'a.language',
  tags: 'a.tags',
  keywords: 'a.keywords[1:10]',
  categories: 'a.category_ids',
  categoriesGuessed: 'not exists (select from category_corrections where article_id = a.id)',
  summary: 'a.summary',
  tonality: 'a.tonality',
  duplicateOf: '(select coalesce(external_id, id::text) from articles where id = a.duplicate_of_id)',
  storyId: 'a.story_id',
  entities: `(select coalesce(jsonb_agg(distinct jsonb_build_object('text', f.text, 'type', t.lineage[1])), '[]')
    from article_entities n, unnest(n.forms, n.form_entity_ids) as f (text, id),
      lateral (select types from entities where id = f.id limit 1) e, entity_types t
    where n.article_id = a.id and t.name = any(e.types))`,
  status: 'a.status',
  isPublic: 'a.is_public',
  createdAt: 'a.created_at',
  imageUrl: 'a.image_url',
  pdfUrl: 'a.pdf_url',
  enclosures: 'a.enclosures',
  text: 'a.text',
  html: 'a.html',
  categoryPaths: 'a.category_ids',
  origin: 'a.origin',
  slug: 'a.slug',
  price: 'a.price',
  isPaid: lockedFor(VISITOR, new Parameters()),
  paywallTeaser: `a.paywall_teaser ->> 'text'`,
  // Not its address, which is the admins' alone.
  source: `(select json_build_object('id', id::text, 'name', name, 'adapter', adapter) from sources where id = a.source_id)`,
  credits: `(select coalesce(json_agg(json_build_object(
      'title', title, 'url', url, 'sourceName', source_name, 'articleId', credited_id::text) order by position), '[]')
    from credits where article_id = a.id)`,
  authorId: 'a.author_id',
  version: 'a.content_version',
  updatedAt: 'a.updated_at',
  scheduledFor: '(select publish_at from scheduled_articles where article_id = a.id)',
  toneScore: 'a.tone_score',
  media: 'a.media',
  markdown: '(select markdown from revisions where article_id = a.id order by version desc limit 1)',
};

const SELECT_LIST = Object.entries(FIELDS)
  .map(([name, sql]) => `${sql} as "${name}"`)
  .join(', ');

export const EXPORTED_FIELDS = Object.keys(FIELDS);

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
