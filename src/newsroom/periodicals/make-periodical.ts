import { randomUUID } from 'node:crypto';
import { requirePermission } from '../../accounts/index.js';
import {
  createOnce,
  defineEvent,
  findRows,
  Refusal,
  requireRow,
  withLease,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { runDuePlans } from '../digests/index.js';
import type { GatheringContext } from '../../intake/index.js';
import { draftIssue, type Draft } from './draft-issue.js';
import { fetchMissingImages } from './issue-images.js';
import { PeriodicalEntity, type Periodical } from './periodical.entity.js';
import { requireIssueForReaders } from './read-periodicals.js';
import { readEntries, readStories } from './stories.js';

/** An issue was stored, and lacks its images. */
export const periodicalMade = defineEvent<{ periodicalId: string }>('periodical made');

/** A reaction may refuse it. */
export const deletingPeriodical = defineEvent<{ periodicalId: string }>('deleting periodical');

export async function createPeriodical(ctx: Context, input: unknown): Promise<Periodical> {
  const draft = await draftIssue(ctx, input);
  return keepIssue(ctx, draft, [input, draft.issue.title, draft.entries]);
}

/** Answers once the issue has its images. */
export async function keepIssue(ctx: Context, draft: Draft, request: unknown = draft): Promise<Periodical> {
  if (draft.entries.length === 0) {
    const article = draft.issue.isPublic ? 'public article' : 'article';
    throw new Refusal(
      'BAD_USER_INPUT',
      `No ${article} matches, so there is nothing to make a periodical of.`,
    );
  }
  const creation = { table: 'periodicals', request, state: 'made.price' };
  const id = await createOnce(ctx, creation, async (tx) => {
    const periodical = await storeIssue(tx, draft);
    if (periodical.isPublic) await requireIssueForReaders(tx, periodical.id);
    return periodical;
  });
  await ctx
    .runJobsNow(periodicalMade, { periodicalId: id })
    .catch((err: unknown) => ctx.log.error({ err, periodicalId: id }, 'Its images are left to the queue.'));
  return requireRow(ctx.db, PeriodicalEntity, id);
}

async function storeIssue(
  tx: Transaction,
  { issue, entries }: Omit<Draft, 'isTruncated'>,
): Promise<Periodical> {
  const periodical = await tx.manager.save(PeriodicalEntity, { ...issue, isReady: false });
  await tx.query(
    `insert into periodical_entries (periodical_id, article_id, position, annotation)
     select $1, a.id, chosen.position, chosen.annotation
     from unnest($2::bigint[], $3::text[]) with ordinality as chosen (id, annotation, position)
       join articles a using (id)
     for key share of a`,
    [periodical.id, entries.map((entry) => entry.articleId), entries.map((entry) => entry.annotation)],
  );
  await tx.emit(periodicalMade, { periodicalId: periodical.id });
  return periodical;
}

export function runDuePeriodicalPlans(ctx: Context): Promise<void> {
  return runDuePlans(ctx, ['PERIODICAL', 'PUBLIC_PERIODICAL'], (tx, { plan, articles, day, partLabel }) =>
    storeIssue(tx, {
      issue: {
        uuid: randomUUID(),
        title: plan.title + partLabel,
        date: day,
        timeZone: plan.timeZone,
        isPublic: plan.makes === 'PUBLIC_PERIODICAL',
        price: plan.price,
        createdAt: ctx.now(),
      },
      entries: articles.map(({ id }) => ({ articleId: id, annotation: null })),
    }),
  );
}

/** Fetches the images that the issue's articles do not keep themselves, so that no download has to. */
export async function illustratePeriodical(
  ctx: GatheringContext,
  { periodicalId }: { periodicalId: string },
): Promise<void> {
  // The issue's maker and the queue both come here. The second finds it ready.
  await withLease(ctx, `illustrate periodical ${periodicalId}`, async () => {
    const [periodical] = await findRows(ctx.db, PeriodicalEntity, [periodicalId]);
    if (!periodical || periodical.isReady) return;
    const images = await fetchMissingImages(
      ctx,
      await readStories(ctx, await readEntries(ctx, periodicalId)),
    );
    await ctx.db.query(
      `with issue as (update periodicals set is_ready = true where id = $1 and not is_ready returning id)
       insert into periodical_images select id, image ->> 'hash', image from issue, jsonb_array_elements($2) image`,
      [periodicalId, JSON.stringify(images)],
    );
  });
}

/** Its articles stay, and retention applies to them again. */
export async function deletePeriodical(ctx: Context, id: string): Promise<void> {
  requirePermission(ctx.actor, 'manage periodicals');
  await ctx.transaction(async (tx) => {
    await requireRow(tx, PeriodicalEntity, id);
    // An order that is being placed is either seen by the reaction, or waits here and finds the issue gone.
    await tx.query('select from periodicals where id = $1 for update', [id]);
    await tx.emit(deletingPeriodical, { periodicalId: id });
    await tx.manager.delete(PeriodicalEntity, { id });
  });
}
