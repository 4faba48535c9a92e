import {
  countDuplicates,
  findOrAddSource,
  findSourceLabel,
  runAllSources,
  runSource,
  updateSource,
  type SourceRun,
} from '../intake/index.js';
import type { Context } from '../platform/index.js';
import { readConfigOption } from './options.js';
import { withAuditedApp } from './with-app.js';

async function report(ctx: Context, run: SourceRun): Promise<void> {
  const source = `${(await findSourceLabel(ctx, run.sourceId))?.name} (source ${run.sourceId})`;
  if (run.error !== null) {
    console.error(`${source} failed: ${run.error}`);
    process.exitCode = 1;
    return;
  }
  const [duplicate] = await countDuplicates(ctx, [run]);
  console.log(
    `${source}: ${run.found} found, ${run.storedIds.length} stored, ${run.updated} updated, ` +
      `${run.unchanged} unchanged, ${duplicate} duplicate, ${run.rejected} rejected`,
  );
}

export async function add(
  url: string,
  options: { public?: boolean; adapter: string; config?: string },
): Promise<void> {
  const input = {
    url,
    adapter: options.adapter,
    config: readConfigOption(options.config),
    public: options.public,
  };
  await withAuditedApp('add', async ({ ctx }) => {
    const { source, isNew } = await findOrAddSource(ctx, input);
    if (!isNew) console.error(`This address is source ${source.id} already; gathering it.`);
    if (options.public && !source.isPublic) {
      await updateSource(ctx, source.id, { public: true });
      console.error('It is now public.');
    }
    await report(ctx, await runSource(ctx, source.id));
  });
}

export async function fetchAll(): Promise<void> {
  await withAuditedApp('fetch', async ({ ctx }) => {
    let runs = 0;
    await runAllSources(ctx, (run) => {
      runs++;
      return report(ctx, run);
    });
    if (runs === 0) console.error('There is no source to gather. Add one with: gleaner add URL');
  });
}
