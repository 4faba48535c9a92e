import { checkPlugin } from '../app/check-plugin.js';
import { readConfig } from '../platform/config.js';
import { readConfigOption } from './options.js';

export async function checkAdapters(
  plugin: string,
  options: { url?: string; config: string; adapter?: string },
): Promise<void> {
  const sample = { ...options, config: readConfigOption(options.config) };
  for (const { name, passed, checks } of await checkPlugin(plugin, sample, readConfig(process.env))) {
    for (const check of checks) {
      console.log(`${check.faults.length === 0 ? 'ok    ' : 'FAILED'} ${name} ${check.name}`);
      for (const fault of check.faults) console.log(`       ${fault}`);
    }
    if (!passed) process.exitCode = 1;
  }
}
