import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import type { ArticleFilter, Listed } from '../../articles/index.js';
import {
  checkInput,
  createOnce,
  defineEvent,
  findRows,
  nextVersion,
  pageOfRows,
  requireRow,
  requireVersion,
  shortText,
  withoutNulls,
  type Context,
  type Page,
  type PageRequest,
  type Transaction,
} from '../../platform/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { CategoryEntity } from '../../pipeline/index.js';
import { chooseArticles } from './choose-articles.js';
import { DigestEntity, MAX_ENTRIES, versionOfDigest, type Digest } from './digest.entity.js';
import { setEntries } from './entries.js';
import { requireEntriesSeen } from './seen-digests.js';

/** A digest was made, changed or deleted. */
export const digestsChanged = defineEvent<object>('digests changed');
export const digestMade = defineEvent<{ digestId: string }>('digest made');

export const titleSchema = z.string().transform(toSingleLine).pipe(shortText(300));

const changesSchema = z.object({
  title: titleSchema.nullish(),
  categoryId: z.string().nullish(),
  articleIds: z.array(z.string()).max(MAX_ENTRIES).nullish(),
});
const newDigestSchema = changesSchema.extend({
  title: titleSchema,
  filter: z
    .custom<ArticleFilter>()
    .refine(
      (filter) => !(filter.from && filter.to && filter.from > filter.to),
      '"from" must not be after "to"',
    )
    .nullish(),
  limit: z.int().min(1).max(MAX_ENTRIES).nullish(),
});

export async function createDigest(ctx: Context, input: unknown): Promise<Digest> {
  requirePermission(ctx.actor, 'manage digests');
  const { title, categoryId: subjectId, ...choice } = checkInput(newDigestSchema, input);
  const categoryId = subjectId ?? choice.filter?.categoryId ?? null;
  if (categoryId !== null) await requireRow(ctx.db, CategoryEntity, categoryId);
  const articles = await chooseArticles(ctx, choice);
  const period = withoutNulls({ periodStart: choice.filter?.from, periodEnd: choice.filter?.to });
  const fields = { title, categoryId, ...period, createdAt: ctx.now() };
  const request = [input, articles.map((article) => article.id)];
  const state = 'made, array(select e from digest_entries e where e.digest_id = made.id order by e.position)';
  const id = await createOnce(ctx, { table: 'digests', request, state }, (tx) =>
    storeDigest(tx, fields, articles, choice.filter != null),
  );
  return requireRow(ctx.db, DigestEntity, id);
}

/** Unless `fields` give a period, it is the one that the articles span. */
export async function storeDigest(
  tx: Transaction,
  fields: Pick<Digest, 'title' | 'categoryId' | 'createdAt'> & Partial<Digest>,
  articles: Listed[],
  standForStories: boolean,
): Promise<Digest> {
  const row = {
    planId: null,
    ...spanOf(articles),
    ...fields,
    uuid: randomUUID(),
    updatedAt: fields.createdAt,
  };
  const digest = await tx.manager.save(DigestEntity, row);
  await setEntries(tx, digest.id, articles, standForStories);
  await tx.emit(digestsChanged, {});
  await tx.emit(digestMade, { digestId: digest.id });
  return digest;
}

export async function updateDigest(
  ctx: Context,
  id: string,
  input: unknown,
  version?: number | null,
): Promise<Digest> {
  requirePermission(ctx.actor, 'manage digests');
  const { title, categoryId, articleIds } = checkInput(changesSchema, input);
  if (categoryId != null) await requireRow(ctx.db, CategoryEntity, categoryId);
  const articles = articleIds && (await chooseArticles(ctx, { articleIds }));

  return ctx.transaction(async (tx) => {
    const digest = await requireRow(tx, DigestEntity, id, { lock: true });
    requireVersion(versionOfDigest(digest), version);
    if (articleIds && version == null) await requireEntriesSeen(ctx, tx, versionOfDigest(digest), articleIds);
    digest.version = await nextVersion(ctx, tx, versionOfDigest(digest), version);
    if (title) digest.title = title;
    if (categoryId !== undefined) digest.categoryId = categoryId;
    if (articles) {
      await setEntries(tx, id, articles);
      Object.assign(digest, spanOf(articles));
    }
    await tx.emit(digestsChanged, {});
    return tx.manager.save(DigestEntity, { ...digest, updatedAt: ctx.now() });
  });
}

/** Its assignments go with it; articles written for them stay. */
export async function deleteDigest(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage digests');
  await ctx.transaction(async (tx) => {
    await requireRow(tx, DigestEntity, id, { lock: true });
    await tx.manager.delete(DigestEntity, { id });
    await tx.emit(digestsChanged, {});
  });
}

export function listDigests(ctx: Context, request: PageRequest): Promise<Page<Digest>> {
  requirePermission(ctx.actor, 'read digests');
  return pageOfRows(ctx.db, DigestEntity, {}, request);
}

export function findDigests(ctx: Context, ids: readonly string[]): Promise<(Digest | null)[]> {
  requirePermission(ctx.actor, 'read digests');
  return findRows(ctx.db, DigestEntity, ids);
}

function spanOf(articles: Listed[]): Pick<Digest, 'periodStart' | 'periodEnd'> {
  const times = articles.map((article) => article.listedAt).sort((a, b) => a.getTime() - b.getTime());
  return { periodStart: times[0] ?? null, periodEnd: times.at(-1) ?? null };
}
