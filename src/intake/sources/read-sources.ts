import { LessThanOrEqual, MoreThan, type FindOptionsWhere } from 'typeorm';
import { can, requirePermission } from '../../accounts/index.js';
import {
  groupedBy,
  isId,
  pageOfRows,
  pageSize,
  SMALL_TABLES_VERSION,
  VersionedCache,
  type Context,
  type Page,
  type PageRequest,
} from '../../platform/index.js';
import type { GatheringContext } from '../services.js';
import { jsonSchemaOf } from './settings.js';
import { SourceRunEntity, type SourceRun } from '../runs/source-run.entity.js';
import { SourceEntity, type Source } from './source.entity.js';

/** All that people below a moderator learn of a source. */
export type SourceLabel = Pick<Source, 'id' | 'name' | 'isPublic'>;
export type SourceHealth = 'HEALTHY' | 'FAILING' | 'QUIET' | 'PAUSED';

const labels = new VersionedCache(SMALL_TABLES_VERSION, async (db) => {
  const rows = await db.query<SourceLabel>('select id, name, is_public as "isPublic" from sources');
  return new Map(rows.map((row) => [row.id, row]));
});

/** From memory, when `version` says that the copy there is current. */
export function findSourceLabel(
  ctx: Context,
  id: string,
  version?: number,
): SourceLabel | null | Promise<SourceLabel | null> {
  return labels.read(ctx, version, (rows) => ifReadable(ctx, rows.get(id)));
}

/** One label for each id, in the ids' order; null where the caller may not know of the source. */
export async function findSourceLabels(
  ctx: Context,
  ids: readonly string[],
): Promise<(SourceLabel | null)[]> {
  return labels.read(ctx, undefined, (rows) => ids.map((id) => ifReadable(ctx, rows.get(id))));
}

function ifReadable(ctx: Context, label: SourceLabel | undefined): SourceLabel | null {
  return label && (label.isPublic || can(ctx.actor, 'read gathered articles')) ? label : null;
}

export function healthOf(source: Source, now: Date): SourceHealth {
  if (source.paused) return 'PAUSED';
  if (source.failures > 0) return 'FAILING';
  return source.quietAt <= now ? 'QUIET' : 'HEALTHY';
}

function withHealth(health: SourceHealth, now: Date): FindOptionsWhere<Source> {
  if (health === 'PAUSED') return { paused: true };
  if (health === 'FAILING') return { paused: false, failures: MoreThan(0) };
  return { paused: false, failures: 0, quietAt: health === 'QUIET' ? LessThanOrEqual(now) : MoreThan(now) };
}

export async function listSources(
  ctx: Context,
  { health, adapter, ...page }: PageRequest & { health?: SourceHealth | null; adapter?: string | null },
): Promise<Page<Source>> {
  requirePermission(ctx.actor, 'monitor sources');
  const where = { ...(health && withHealth(health, ctx.now())), ...(adapter && { adapter }) };
  return pageOfRows(ctx.db, SourceEntity, where, page);
}

export function listAdapters(
  ctx: GatheringContext,
): { name: string; description: string; defaultUrl?: string; configSchema: unknown; searchable: boolean }[] {
  return ctx.adapters.map((adapter) => {
    const { name, description, defaultUrl, search } = adapter;
    return {
      name,
      description,
      defaultUrl,
      configSchema: jsonSchemaOf(adapter),
      searchable: Boolean(search),
    };
  });
}

/** The newest runs of each source. */
export async function findRuns(
  ctx: Context,
  requests: readonly { sourceId: string; first?: number | null }[],
): Promise<SourceRun[][]> {
  requirePermission(ctx.actor, 'monitor sources');
  const ids = requests.map((request) => request.sourceId);
  const runs = await ctx.db.manager
    .createQueryBuilder(SourceRunEntity, 'run')
    .innerJoin(SourceEntity.options.name, 'source', 'source.id = run.sourceId')
    .where('source.id = any(:ids) and run.number > source.runCount - :most', {
      ids: ids.filter(isId),
      most: Math.max(...requests.map(pageSize)),
    })
    .orderBy('run.number', 'DESC')
    .getMany();
  const groups = groupedBy(ids, runs, (run) => run.sourceId);
  return requests.map((request, index) => groups[index]?.slice(0, pageSize(request)) ?? []);
}

/** Counted when asked, because analysis links a scheduled run's copies after the run has ended. */
export async function countDuplicates(ctx: Context, runs: readonly SourceRun[]): Promise<number[]> {
  const storedIds = runs.flatMap((run) => run.storedIds);
  if (storedIds.length === 0) return runs.map((run) => run.repeated);
  const copies = await ctx.db.query<{ id: string }>(
    'select id from articles where id = any($1) and duplicate_of_id is not null',
    [storedIds],
  );
  const copyIds = new Set(copies.map((copy) => copy.id));
  return runs.map((run) => run.repeated + run.storedIds.filter((id) => copyIds.has(id)).length);
}
