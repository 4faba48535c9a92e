import { z } from 'zod';
import { requirePermission } from '../../accounts/index.js';
import {
  checkInput,
  DAY_MS,
  readSetting,
  takeLock,
  withoutNulls,
  writeSetting,
  type Context,
  type Queryable,
} from '../../platform/index.js';
import { ASSIGNING_LOCK, workloadChanged } from './assignment.entity.js';

export interface DistributionSettings {
  automatic: boolean;
  daysToComplete: number;
}

const SETTING = 'distribution';
const DEFAULTS: DistributionSettings = { automatic: false, daysToComplete: 5 };

const changesSchema = z.object({
  automatic: z.boolean().nullish(),
  daysToComplete: z.int().min(1).max(365).nullish(),
});

async function readSettings(db: Queryable): Promise<DistributionSettings> {
  return { ...DEFAULTS, ...(await readSetting<DistributionSettings>(db, SETTING)) };
}

export function distributionSettings(ctx: Context): Promise<DistributionSettings> {
  requirePermission(ctx.actor, 'assign digests');
  return readSettings(ctx.db);
}

export async function updateDistributionSettings(
  ctx: Context,
  input: unknown,
): Promise<DistributionSettings> {
  requirePermission(ctx.actor, 'assign digests');
  const changes = checkInput(changesSchema, input);
  return ctx.transaction(async (tx) => {
    await takeLock(tx, ASSIGNING_LOCK);
    const settings = { ...(await readSettings(tx)), ...withoutNulls(changes) };
    await writeSetting(tx, SETTING, settings);
    await tx.emit(workloadChanged, {});
    return settings;
  });
}

export async function deadlineFrom(db: Queryable, start: Date): Promise<Date> {
  return new Date(start.getTime() + (await readSettings(db)).daysToComplete * DAY_MS);
}
