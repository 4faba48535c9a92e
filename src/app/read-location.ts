import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import type { Config } from '../platform/config.js';
import { requireSuccess } from '../sources/adapters/require-success.js';
import { EnvironmentConnection } from '../sources/connections/index.js';
import type { WebDocument } from '../sources/index.js';
import { readDocument } from '../sources/read-document.js';
import { loadAdapters } from './plugins.js';

async function fetchDocument(url: string, { allowHosts, proxyVariables }: Config): Promise<WebDocument> {
  const connection = new EnvironmentConnection(proxyVariables, { allowHosts });
  try {
    return requireSuccess(await connection.connect(url));
  } finally {
    await connection.close();
  }
}

/** Reads a file or a web address as gathering would, with no database. */
export async function readLocation(
  location: string,
  options: { url?: string; adapter?: string },
  config: Config,
): ReturnType<typeof readDocument> {
  const adapters = await loadAdapters(config.plugins);
  const { bytes, url, contentType }: WebDocument = /^https?:\/\//i.test(location)
    ? await fetchDocument(location, config)
    : { bytes: await readFile(location), url: pathToFileURL(location).href };
  return readDocument(bytes, { url: options.url ?? url, contentType, adapter: options.adapter }, adapters);
}
