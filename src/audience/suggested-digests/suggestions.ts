import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  setDemandOfDigest,
  setDemandOfTopics,
  withdrawDemandOfTopic,
  type TopicDemand,
} from '../../newsroom/assignments/index.js';
import { chooseArticles, storeDigest, titleSchema } from '../../newsroom/digests/index.js';
import {
  checkInput,
  daysAgo,
  Refusal,
  requireRow,
  takeLock,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { matchesOf, measureDemand } from './demand.js';
import { DigestSuggestionEntity, type Demand, type DigestSuggestion } from './suggestion.entity.js';

/** For so long after a decision, its topic is not suggested again. */
const RESTING_DAYS = 14;
const DIGEST_ARTICLES = 20;
const LOCK = 'suggesting digests';

/** The most wanted first. There are at most 15 open ones, and decided ones are kept only while they rest. */
export function listSuggestions(
  ctx: Context,
  status: DigestSuggestion['status'],
): Promise<DigestSuggestion[]> {
  requirePermission(ctx.actor, 'manage digests');
  return ctx.db.manager.find(DigestSuggestionEntity, {
    where: { status },
    order: { demand: 'DESC', id: 'ASC' },
  });
}

/** Brings the open suggestions, and the demand that distribution goes by, up to date. */
export async function refreshSuggestions(ctx: Context): Promise<DigestSuggestion[]> {
  requirePermission(ctx.actor, 'manage digests');
  const wants = await measureDemand(ctx);
  const matches = new Map<Demand, string[]>();
  for (const want of wants) matches.set(want, want.query ? await matchesOf(ctx, want.query) : []);

  await ctx.transaction(async (tx) => {
    await takeLock(tx, LOCK);
    await tx.query('delete from digest_suggestions where decided_at < $1', [daysAgo(ctx, RESTING_DAYS)]);
    const topics: TopicDemand[] = [];
    for (const want of wants) {
      const { id, status } = await suggest(tx, want, ctx.now());
      const demand = status === 'DISMISSED' ? 0 : want.demand;
      topics.push({ id, demand, categoryId: want.categoryId, articleIds: matches.get(want) ?? [] });
    }
    await tx.query(`delete from digest_suggestions where status = 'OPEN' and id <> all($1)`, [
      topics.map(({ id }) => id),
    ]);
    await setDemandOfTopics(tx, topics);
  });
  return listSuggestions(ctx, 'OPEN');
}

/** What the digest would hold: a category's newest stories, or the best matches. */
export async function articlesOfSuggestion(ctx: Context, suggestion: DigestSuggestion): Promise<string[]> {
  if (suggestion.query) return matchesOf(ctx, suggestion.query, DIGEST_ARTICLES);
  const chosen = await chooseArticles(ctx, {
    filter: { categoryId: suggestion.categoryId },
    limit: DIGEST_ARTICLES,
  });
  return chosen.map(({ id }) => id);
}

/** With nothing gathered on the subject, the digest is empty, and asks its author for original work. */
export async function acceptSuggestion(ctx: Context, id: string, input: unknown): Promise<DigestSuggestion> {
  requirePermission(ctx.actor, 'manage digests');
  const { title } = checkInput(z.object({ title: titleSchema.nullish() }), input);
  const articleIds = await articlesOfSuggestion(ctx, await requireRow(ctx.db, DigestSuggestionEntity, id));
  const articles = await chooseArticles(ctx, { articleIds });

  return decide(ctx, id, async (tx, { categoryId, demand, title: suggested }) => {
    const fields = { title: title ?? suggested, categoryId, createdAt: ctx.now() };
    const digest = await storeDigest(tx, fields, articles, categoryId !== null);
    await setDemandOfDigest(tx, digest.id, demand);
    return { status: 'ACCEPTED', digestId: digest.id };
  });
}

export function dismissSuggestion(ctx: Context, id: string): Promise<DigestSuggestion> {
  requirePermission(ctx.actor, 'manage digests');
  return decide(ctx, id, async (tx) => {
    await withdrawDemandOfTopic(tx, id);
    return { status: 'DISMISSED' };
  });
}

function decide(
  ctx: Context,
  id: string,
  carryOut: (tx: Transaction, suggestion: DigestSuggestion) => Promise<Partial<DigestSuggestion>>,
): Promise<DigestSuggestion> {
  return ctx.transaction(async (tx) => {
    await takeLock(tx, LOCK);
    const suggestion = await requireRow(tx, DigestSuggestionEntity, id);
    if (suggestion.status !== 'OPEN') {
      throw new Refusal('CONFLICT', `This suggestion is already ${suggestion.status.toLowerCase()}.`);
    }
    const changes = await carryOut(tx, suggestion);
    return tx.manager.save(DigestSuggestionEntity, { ...suggestion, ...changes, decidedAt: ctx.now() });
  });
}

/** A decided suggestion stays as it was decided. */
async function suggest(tx: Transaction, want: Demand, now: Date): Promise<DigestSuggestion> {
  const known = await tx.manager.findOneBy(DigestSuggestionEntity, { kind: want.kind, key: want.key });
  if (known && known.status !== 'OPEN') return known;
  const fresh = { status: 'OPEN', digestId: null, createdAt: now, decidedAt: null } as const;
  return tx.manager.save(DigestSuggestionEntity, { ...(known ?? fresh), ...want });
}
