import { readLocation } from '../app/read-location.js';
import { readConfig } from '../platform/config.js';

export async function inspect(location: string, options: { url?: string; adapter?: string }): Promise<void> {
  if (options.url !== undefined && !URL.canParse(options.url)) {
    throw new Error('--url must be an absolute address, such as https://example.org/feed.xml.');
  }
  console.log(JSON.stringify(await readLocation(location, options, readConfig(process.env)), null, 2));
}
