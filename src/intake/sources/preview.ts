import { requirePermission } from '../../accounts/index.js';
import { listArticles } from '../../articles/index.js';
import { checkInput, requireRow, type PageRequest } from '../../platform/index.js';
import type { Publication } from '../../sources/index.js';
import { checkNewSource, type NewSourceInput, type SourceInput } from './add-source.js';
import { maskLogin } from './masking.js';
import { ProxyEntity } from './proxy.entity.js';
import { compileRules, NO_RULES, prepareRules, rulesSchema } from './rules.js';
import type { GatheringContext } from '../services.js';
import { SourceEntity } from './source.entity.js';
import { validate } from '../storing/validate.js';
import { visitSource } from '../runs/visit-source.js';

const ITEMS_SHOWN = 100;

export interface SourcePreview {
  title: string | null;
  url: string;
  error: string | null;
  found: number;
  items: (Publication & { rejection: string | null })[];
}

/** Reads the source's first reply, and stores nothing. */
export async function previewSource(ctx: GatheringContext, input: NewSourceInput): Promise<SourcePreview> {
  requirePermission(ctx.actor, 'manage sources');
  const { fields, adapter, settings } = checkNewSource(ctx, input);
  const proxyId = fields.proxyId == null ? null : (await requireRow(ctx.db, ProxyEntity, fields.proxyId)).id;
  const judge = compileRules(await prepareRules(ctx, ctx.db, fields.rules ?? NO_RULES));
  const first: Pick<SourcePreview, 'found' | 'items'> = { found: 0, items: [] };
  const outcome = await visitSource(ctx, { adapter, settings, proxyId }, async ({ items }, reading) => {
    first.found = items.length;
    for (const raw of items.slice(0, ITEMS_SHOWN)) {
      const { publication, rejection } = validate(raw, reading.baseUrl, judge);
      first.items.push({ ...reading.ownAddresses.hideInPublication(publication), rejection });
    }
    return 'enough';
  });
  const url = maskLogin(outcome.settings.url);
  return { ...first, title: outcome.title, url, error: outcome.failure?.message ?? null };
}

export interface RuleVerdict {
  articleId: string;
  rejection: string | null;
}

/** What the rules would say of a source's newest stored articles. */
export async function previewRules(
  ctx: GatheringContext,
  { sourceId, rules, first }: { sourceId: string; rules: SourceInput['rules'] } & PageRequest,
): Promise<RuleVerdict[]> {
  requirePermission(ctx.actor, 'monitor sources');
  const judge = compileRules(await prepareRules(ctx, ctx.db, checkInput(rulesSchema, rules)));
  await requireRow(ctx.db, SourceEntity, sourceId);
  const request = { first, filter: { sourceId, includeDuplicates: true } };
  const { nodes } = await listArticles(ctx, request, ['title', 'text', 'byline', 'tags', 'url']);
  return nodes.map((article) => ({ articleId: article.id, rejection: judge(article) }));
}
