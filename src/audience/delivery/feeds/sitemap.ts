// Only the newsroom's own articles are listed: a gathered one has its page elsewhere.
import { VISITOR } from '../../../accounts/index.js';
import { listedFor } from '../../../articles/index.js';
import { Parameters, siteUrl, type Context } from '../../../platform/index.js';
import { xmlDocument, xmlElement } from '../../../text/feeds/write-feed.js';
import { pageUrl } from '../outgoing-articles.js';

// The protocol allows 50,000. A part is a range of ids, so an article stays in its part.
const PART_SIZE = 10_000;
const ARTICLE_COLUMNS = 'a.id, a.slug, a.updated_at as "updatedAt"';
const PART_COLUMNS = `a.id / ${PART_SIZE} as id, max(a.updated_at) as "updatedAt"`;

interface Row {
  id: string;
  slug?: string | null;
  updatedAt: Date;
}

/** All the articles, or an index of parts when they are too many for one file. */
export async function writeSitemap(ctx: Context): Promise<string> {
  const articles = await readPublished(ctx, ARTICLE_COLUMNS, `order by a.id limit ${PART_SIZE + 1}`);
  if (articles.length <= PART_SIZE) return writeList('urlset', 'url', articles, (row) => pageUrl(ctx, row));
  const parts = await readPublished(ctx, PART_COLUMNS, 'group by 1 order by 1');
  return writeList('sitemapindex', 'sitemap', parts, ({ id }) => `${siteUrl(ctx)}/sitemap-${id}.xml`);
}

export async function writeSitemapPart(ctx: Context, part: number): Promise<string> {
  const range = `and a.id >= ${part * PART_SIZE} and a.id < ${(part + 1) * PART_SIZE} order by a.id`;
  const articles = await readPublished(ctx, ARTICLE_COLUMNS, range);
  return writeList('urlset', 'url', articles, (row) => pageUrl(ctx, row));
}

function readPublished(ctx: Context, columns: string, rest: string): Promise<Row[]> {
  const parameters = new Parameters();
  const condition = listedFor(VISITOR, { origin: 'WRITTEN', includeDuplicates: true }, parameters);
  return ctx.db.query(`select ${columns} from articles a where ${condition} ${rest}`, parameters.values);
}

function writeList(root: string, item: string, rows: Row[], urlOf: (row: Row) => string): string {
  const lines = rows.map(
    (row) =>
      `<${item}>${xmlElement('loc', urlOf(row))}${xmlElement('lastmod', row.updatedAt.toISOString())}</${item}>`,
  );
  return xmlDocument([
    `<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">`,
    ...lines,
    `</${root}>`,
  ]);
}
