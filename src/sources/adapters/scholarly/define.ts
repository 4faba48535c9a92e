import type { Adapter, Visit } from '../../adapter.js';
import type { WebDocument } from '../../connection.js';
import type { Batch } from './harvest.js';
import { type Formats, readResults } from './results.js';

interface Service<Config> extends Pick<
  Adapter<Config>,
  'name' | 'description' | 'defaultUrl' | 'configSchema'
> {
  formats: Formats;
  /** What a one-off search sets beside its keywords and its size. Absent if the service cannot be searched. */
  searchSettings?: Partial<NoInfer<Config>>;
  read(visit: Visit<Config>): AsyncIterable<Batch>;
}

export function defineService<Config extends { query?: string }>(service: Service<Config>): Adapter<Config> {
  const { formats, searchSettings, read, ...members } = service;
  return {
    ...members,
    search: searchSettings && { configFor: (query, maxItems) => ({ query, maxItems, ...searchSettings }) },
    source: { read },
    parser: {
      // A source has to read each reply in order to page, so its batches are not read a second time.
      parse(document: WebDocument | Batch, config) {
        const { title, items } =
          'works' in document ? { title: null, items: document.works } : readResults(formats, document);
        return { title: config?.query ? `${formats.name}: ${config.query}` : title, items };
      },
    },
  };
}
