import {
  findArticles,
  updateArticles,
  type ArticleColumn,
  type ArticleWith,
  type Reader,
} from '../../articles/index.js';
import { Refusal, takeLock, type Queryable, type Transaction } from '../../platform/index.js';

const MAX_SLUG_LENGTH = 80;

/** Letters, marks and digits of any script, in lower case and joined by hyphens. Empty if there are none. */
function toSlug(text: string): string {
  const joined = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/['’ʼ\p{Default_Ignorable_Code_Point}]/gu, '')
    .normalize('NFC');
  const words = joined.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  return words.join('-');
}

/** Cuts at a word where there is one. */
function shorten(slug: string): string {
  const characters = Array.from(slug);
  if (characters.length <= MAX_SLUG_LENGTH) return slug;
  const lastHyphen = characters.lastIndexOf('-', MAX_SLUG_LENGTH);
  return characters.slice(0, lastHyphen > 0 ? lastHyphen : MAX_SLUG_LENGTH).join('');
}

/** Names the article after its title, unless somebody chose its slug. One that is taken gets a number. */
export async function deriveSlug(tx: Transaction, id: string, title: string): Promise<void> {
  const chosen = await tx.query('select from article_slugs where article_id = $1 and is_chosen', [id]);
  if (chosen.length > 0) return;
  const stem = shorten(toSlug(title)) || 'article';
  await takeLock(tx, 'slugs');
  const rows = await tx.query<{ slug: string }>(
    `select slug from article_slugs where slug >= $1 and slug < $1 || '-:' and article_id <> $2`,
    [stem, id],
  );
  const taken = new Set(rows.map(({ slug }) => slug));
  let slug = stem;
  for (let number = 2; taken.has(slug); number++) slug = `${stem}-${number}`;
  await setSlug(tx, id, slug, false);
}

export async function chooseSlug(tx: Transaction, id: string, wanted: string): Promise<void> {
  const slug = shorten(toSlug(wanted));
  if (!slug) throw new Refusal('BAD_USER_INPUT', 'slug: must have a letter or a digit');
  await takeLock(tx, 'slugs');
  const others = await tx.query('select from article_slugs where slug = $1 and article_id <> $2', [slug, id]);
  if (others.length > 0) throw new Refusal('CONFLICT', `Another article has or had the slug "${slug}".`);
  await setSlug(tx, id, slug, true);
}

async function setSlug(tx: Transaction, id: string, slug: string, isChosen: boolean): Promise<void> {
  await tx.query(
    `insert into article_slugs as s (slug, article_id, is_chosen) values ($2, $1, $3)
     on conflict (slug) do update set is_chosen = s.is_chosen or $3`,
    [id, slug, isChosen],
  );
  await updateArticles(tx, [{ id, slug }]);
}

/** By its present slug or any earlier one, whoever may read it. */
export async function findIdBySlug(db: Queryable, slug: string): Promise<string | null> {
  const [row] = await db.prepared<{ id: string }>(
    'select article_id as id from article_slugs where slug = $1',
    [toSlug(slug)],
  );
  return row?.id ?? null;
}

export async function findArticleBySlug<Column extends ArticleColumn>(
  reader: Reader,
  slug: string,
  columns: readonly Column[],
): Promise<ArticleWith<Column> | null> {
  const id = await findIdBySlug(reader.db, slug);
  const [article] = await findArticles(reader, id ? [id] : [], columns);
  return article ?? null;
}
