import {
  originOf,
  referenceOf,
  saveSearchResults,
  searchSources,
  type RemoteResult,
} from '../intake/index.js';
import { isId } from '../platform/index.js';
import { printable } from './printable.js';
import { withAuditedApp } from './with-app.js';

export interface RemoteOptions {
  json?: boolean;
  from?: string;
  timeout?: string;
  save?: boolean;
}

const DATE_LENGTHS = { YEAR: 4, MONTH: 7, DAY: 10, TIME: 10 };

function printResult(result: RemoteResult, index: number): void {
  const date = result.publishedAt?.toISOString().slice(0, DATE_LENGTHS[result.datePrecision ?? 'DAY']);
  const adapters = result.versions.map((version) => version.adapter).join(', ');
  console.log(printable(`${index + 1}. ${result.title}`));
  for (const parts of [
    [date, result.byline, result.venue],
    [result.url, `(${adapters})`],
  ]) {
    if (parts.some(Boolean)) console.log(printable(`   ${parts.filter(Boolean).join('  ')}`));
  }
}

function toJson({ versions, ...work }: RemoteResult): object {
  return { ...work, origins: versions.map(originOf) };
}

export async function searchRemote(query: string, limit: number, options: RemoteOptions): Promise<void> {
  const chosen = options.from
    ?.split(',')
    .map((entry) => entry.trim())
    .filter(Boolean);
  await withAuditedApp(options.save ? 'search --remote --save' : 'search --remote', async ({ ctx }) => {
    const { results, totalCount, sources } = await searchSources(ctx, {
      query,
      limit,
      perSource: Math.min(Math.max(limit, 25), 100),
      sourceIds: chosen?.filter(isId),
      adapters: chosen?.filter((entry) => !isId(entry)),
      timeoutSeconds: options.timeout === undefined ? null : Number(options.timeout),
    });
    for (const { name, found, error } of sources) {
      console.error(printable(`${name}: ${found} found${error === null ? '' : `; failed: ${error}`}`));
    }
    if (options.json) {
      console.log(JSON.stringify({ totalCount, results: results.map(toJson), sources }, null, 2));
    } else {
      results.forEach(printResult);
      console.log(`${results.length} of ${totalCount} shown.`);
    }
    if (options.save) {
      const ids = await saveSearchResults(ctx, {
        references: results.map((result) => referenceOf(ctx, result)),
      });
      console.error(`${ids.filter(Boolean).length} saved.`);
    }
    if (totalCount === 0 && sources.every(({ status }) => status !== 'OK')) process.exitCode = 1;
  });
}
