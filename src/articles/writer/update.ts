import { intersection, union } from 'es-toolkit/array';
import { pick } from 'es-toolkit/object';
import { isEqual } from 'es-toolkit/predicate';
import { columnLists } from '../../platform/database/column-lists.js';
import type { Queryable, Transaction } from '../../platform/index.js';
import { ArticleEntity } from '../article.entity.js';
import { ARTICLE_FIELDS, DERIVED_FIELDS, FIELD_NAMES, type Article, type ArticleStatus } from '../fields.js';
import { markStale } from '../stale.js';
import { lockCopies, regroupCopies } from './copies.js';

type FieldName = keyof Article;
type Change = Pick<Article, 'id'> & Partial<Article>;
/** These have a function of their own, or follow from other fields. */
type Managed = 'origin' | 'status' | 'sourceId' | 'sourceIds' | 'media' | (typeof BOOKKEEPING)[number];

/** A field that is left out or undefined stays as it is. */
export type ArticleChange = Omit<Change, Managed | keyof typeof DERIVED_FIELDS>;

export interface Update {
  id: string;
  /** Only the fields that were read. */
  after: Article;
  changed: FieldName[];
  /** The step from which it goes through the pipeline again, if any. */
  staleFrom: Parameters<typeof markStale>[2] | null;
}

interface Occasion {
  /** The `updatedAt` of those in which anything changes. */
  editedAt?: Date;
  isNewVersion?: boolean;
}

/** A whole publication may be given, and the language that it declares must not replace the one that was found. */
const CHANGEABLE = FIELD_NAMES.filter((name) => !(name in DERIVED_FIELDS));
const CONTENT = FIELD_NAMES.filter((name) => ARTICLE_FIELDS[name].isContent);
/** These decide which of a group of copies is the original, and which the public sees. */
const GROUPING: FieldName[] = ['status', 'isPublic', 'publishedAt'];
const BOOKKEEPING = ['contentVersion', 'listedAt', 'createdAt', 'updatedAt'] as const;
/** What `plan` needs of an article besides the fields that are given. */
const ALWAYS_READ: FieldName[] = ['id', 'origin', ...BOOKKEEPING, ...GROUPING];

/**
 * Returns those in which anything changed. `editedAt` is for an edit, as by the article's source: a new price, slug or
 * visibility has none, and leaves `updatedAt` alone.
 */
export function updateArticles(
  tx: Transaction,
  changes: ArticleChange[],
  editedAt?: Date,
): Promise<Update[]> {
  return applyChanges(tx, changes, CHANGEABLE, { editedAt });
}

/** A writer's save is a new version even if the text is the same, since its credits or slug may not be. */
export async function saveVersion(tx: Transaction, change: ArticleChange, now: Date): Promise<void> {
  await applyChanges(tx, [{ ...change, updatedAt: now }], CHANGEABLE, { isNewVersion: true });
}

/** Only a published article is public and has a story. */
export async function setStatus(
  tx: Transaction,
  id: string,
  status: ArticleStatus,
  now: Date,
): Promise<void> {
  const effects: Partial<Article> =
    status === 'PUBLISHED'
      ? { isPublic: true, datePrecision: 'TIME' }
      : { isPublic: false, storyId: null, storyVersion: null };
  await applyChanges(tx, [{ id, status, updatedAt: now, ...effects }], FIELD_NAMES, {});
}

async function applyChanges(
  tx: Transaction,
  changes: Change[],
  allowed: FieldName[],
  occasion: Occasion,
): Promise<Update[]> {
  const given = new Map(changes.map((change) => [change.id, change]));
  const named = allowed.filter((name) => changes.some((change) => change[name] !== undefined));

  async function planFor(fields: FieldName[], lock = ''): Promise<Update[]> {
    if (fields.length === 0) return [];
    const { selected } = columnLists(ArticleEntity, union(ALWAYS_READ, fields));
    const stored = await tx.query<Article>(
      `select ${selected} from articles where id = any($1) order by id ${lock}`,
      [[...given.keys()]],
    );
    const updates = stored.map((before) => plan(before, given.get(before.id), fields, occasion));
    return updates.filter(({ changed }) => changed.length > 0);
  }

  // The lock on copies must come before the rows', and most edits need not wait for it. So a first look takes none.
  if ((await planFor(intersection(named, GROUPING))).some(regroups)) await lockCopies(tx);
  const updates = await planFor(named, 'for no key update');
  if (updates.length === 0) return [];

  await write(tx, updates);
  const idsOf = (test: (update: Update) => boolean): string[] => updates.filter(test).map(({ id }) => id);
  await regroupCopies(tx, idsOf(regroups));
  for (const step of new Set(updates.flatMap(({ staleFrom }) => staleFrom ?? []))) {
    const ids = idsOf(({ staleFrom }) => staleFrom === step);
    await markStale(tx, ids, step);
  }
  return updates;
}

function regroups({ changed }: Update): boolean {
  return changed.some((name) => GROUPING.includes(name));
}

/** All that follows from a change to these fields. */
function plan(
  before: Article,
  change: Change | undefined,
  fields: FieldName[],
  { editedAt, isNewVersion }: Occasion,
): Update {
  const after = { ...before };
  for (const name of fields) {
    const value = change?.[name];
    // An equal value keeps its identity, so `differs` needs no deep comparison.
    if (value !== undefined && !isEqual(value, before[name])) Object.assign(after, { [name]: value });
  }
  const differs = (name: FieldName): boolean => before[name] !== after[name];
  if (isNewVersion || CONTENT.some(differs)) after.contentVersion++;
  // One that was published before keeps its date.
  if (after.status === 'PUBLISHED') after.publishedAt ??= after.updatedAt;
  if (after.publishedAt && differs('publishedAt')) {
    const isPostdated = after.origin === 'GATHERED' && after.publishedAt > after.createdAt;
    after.listedAt = isPostdated ? after.createdAt : after.publishedAt;
  }
  if (editedAt && fields.some(differs)) after.updatedAt = editedAt;
  const changed = FIELD_NAMES.filter(differs);
  return { id: after.id, after, changed, staleFrom: firstStaleStep(after, changed) };
}

function firstStaleStep({ isPublic }: Article, changed: FieldName[]): Update['staleFrom'] {
  if (changed.includes('contentVersion')) return 'analyse';
  // Reprints that arrived while it was hidden could not be linked to it.
  if (changed.includes('status')) return 'link copies';
  // Searches and topics of those who have not paid go by the teaser.
  if (changed.includes('price') || changed.includes('paywallTeaser')) return 'index';
  // To readers it is new. One that turns private is news to nobody.
  return changed.includes('isPublic') && isPublic ? 'announce' : null;
}

async function write(tx: Queryable, updates: Update[]): Promise<void> {
  const fields = FIELD_NAMES.filter((name) => updates.some(({ changed }) => changed.includes(name)));
  const { columns, typed, given } = columnLists(ArticleEntity, fields);
  const rows = updates.map(({ after }) => pick(after, ['id', ...fields]));
  await tx.query(
    `update articles a set (${columns}) = row(${given})
     from jsonb_to_recordset($1) as given (id bigint, ${typed}) where a.id = any($2) and a.id = given.id`,
    [JSON.stringify(rows), rows.map(({ id }) => id)],
  );
}
