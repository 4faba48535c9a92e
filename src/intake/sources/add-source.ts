import { randomInt } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { In } from 'typeorm';
import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import { checkInput, DAY_MS, nextRunOf, Refusal, requireRow, takeLock } from '../../platform/index.js';
import type { Context, Queryable } from '../../platform/index.js';
import type { Adapter } from '../../sources/index.js';
import { requireAdapter, type GatheringContext } from '../services.js';
import { accessSchema } from './access.js';
import { ProxyEntity } from './proxy.entity.js';
import { restoreFormerId } from './returning-sources.js';
import { NO_RULES, prepareRules, rulesSchema } from './rules.js';
import {
  checkGivenSettings,
  sealedFormOf,
  sealSettings,
  tryOpenSettings,
  type Settings,
} from './settings.js';
import { SourceEntity, type Source } from './source.entity.js';

const DEFAULT_QUIET_AFTER_DAYS = 14;

export const sourceFields = z.object({
  name: z.string().trim().max(200).nullish(),
  url: z.string().nullish(),
  config: z.unknown().optional(),
  access: accessSchema.nullish(),
  schedule: z.string().trim().max(200).nullish(),
  proxyId: z.string().nullish(),
  public: z.boolean().nullish(),
  rules: rulesSchema.nullish(),
  keepImages: z.boolean().nullish(),
  retention: z
    .object({ maxAgeDays: z.int().min(1).max(36_500).nullish(), maxArticles: z.int().min(1).nullish() })
    .transform((rule) => (rule.maxAgeDays || rule.maxArticles ? rule : null))
    .nullish(),
  quietAfterDays: z.int().min(1).max(3650).nullish(),
});

export type SourceInput = z.input<typeof sourceFields>;
export type NewSourceInput = SourceInput & { adapter: string };

export function checkNewSource(
  ctx: GatheringContext,
  input: NewSourceInput,
): { fields: z.output<typeof sourceFields>; adapter: Adapter; settings: Settings } {
  const fields = checkInput(sourceFields, input);
  const adapter = requireAdapter(ctx, input.adapter);
  return { fields, adapter, settings: checkGivenSettings(adapter, fields) };
}

/** Twice an hour, at minutes of its own, so that sources do not all fall due together. */
function defaultSchedule(): string {
  const minute = randomInt(30);
  return `${minute},${minute + 30} * * * *`;
}

export function quietTime(since: Date, days: number): Date {
  return new Date(since.getTime() + days * DAY_MS);
}

/** The sources with this adapter, address and config. Nobody else can add one until the transaction ends. */
export async function findTwins(
  ctx: Context,
  tx: Queryable,
  adapter: Adapter,
  settings: Settings,
): Promise<Source[]> {
  await takeLock(tx, `source at ${settings.url}`);
  const storedForm = In([settings.url, sealedFormOf(settings.url)]);
  const sameAddress = await tx.manager.findBy(SourceEntity, [
    { adapter: adapter.name, url: storedForm },
    { adapter: adapter.name, addedUrl: storedForm },
  ]);
  const withDefaults = ({ config }: Settings): unknown => adapter.configSchema.safeParse(config).data;
  return sameAddress.filter((source) => {
    const known = tryOpenSettings(ctx, source);
    if (!known || ![known.url, known.addedUrl].includes(settings.url)) return false;
    return isDeepStrictEqual(withDefaults(known), withDefaults(settings));
  });
}

export function twinConflict(twin: Source): Refusal {
  return new Refusal(
    'CONFLICT',
    `The source "${twin.name}" (id ${twin.id}) already has this address and config.`,
  );
}

/** Saves a source without fetching it, or finds the one that is the same. */
export async function findOrAddSource(
  ctx: GatheringContext,
  input: NewSourceInput,
): Promise<{ source: Source; isNew: boolean }> {
  requirePermission(ctx.actor, 'manage sources');
  const { fields, adapter, settings } = checkNewSource(ctx, input);
  const schedule = fields.schedule || defaultSchedule();
  const nextRunAt = nextRunOf(schedule);
  const quietAfterDays = fields.quietAfterDays ?? DEFAULT_QUIET_AFTER_DAYS;
  const createdAt = ctx.now();
  if (fields.rules) await prepareRules(ctx, ctx.db, fields.rules);

  return ctx.transaction(async (tx) => {
    const [twin] = await findTwins(ctx, tx, adapter, settings);
    if (twin) return { source: twin, isNew: false };
    const proxy =
      fields.proxyId == null ? null : await requireRow(tx, ProxyEntity, fields.proxyId, { lock: true });
    const source = await tx.manager.save(SourceEntity, {
      ...sealSettings(ctx, adapter, settings),
      adapter: adapter.name,
      name: fields.name || new URL(settings.url).host,
      isNamed: Boolean(fields.name),
      isPublic: fields.public ?? false,
      proxyId: proxy?.id ?? null,
      keepImages: fields.keepImages ?? false,
      retention: fields.retention ?? null,
      rules: fields.rules ?? NO_RULES,
      schedule,
      nextRunAt,
      quietAfterDays,
      quietAt: quietTime(createdAt, quietAfterDays),
      createdAt,
    });
    return { source: await restoreFormerId(ctx, tx, source), isNew: true };
  });
}

export async function addSource(ctx: GatheringContext, input: NewSourceInput): Promise<Source> {
  const { source, isNew } = await findOrAddSource(ctx, input);
  if (!isNew) throw twinConflict(source);
  return source;
}
