import { messageOf, type Config } from '../platform/index.js';
import { checkAdapter, type AdapterReport } from '../sources/conformance/check-adapter.js';
import { EnvironmentConnection } from '../sources/connections/index.js';
import { asObject } from '../sources/formats/json.js';
import { importPlugin } from './plugins.js';

/** Checks a plug-in's adapters, or the one that `sample.adapter` names. */
export async function checkPlugin(
  entry: string,
  sample: { url?: string; config?: unknown; adapter?: string },
  { proxyVariables, allowHosts }: Config,
): Promise<(AdapterReport & { name: string })[]> {
  const exported = await importPlugin(entry).catch((cause: unknown) => {
    throw new Error(`Cannot load ${entry}: ${messageOf(cause)}`, { cause });
  });
  const chosen = exported.filter((adapter) => !sample.adapter || asObject(adapter).name === sample.adapter);
  if (chosen.length === 0) throw new Error(`${entry} has no adapter named "${sample.adapter}".`);
  const connection = new EnvironmentConnection(proxyVariables, { allowHosts });
  return Promise.all(
    chosen.map(async (adapter) => ({
      name: String(asObject(adapter).name),
      ...(await checkAdapter(adapter, { ...sample, connection })),
    })),
  ).finally(() => connection.close());
}
