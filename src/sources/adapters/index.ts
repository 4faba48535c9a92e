import type { Adapter } from '../adapter.js';
import { arxivAdapter } from './arxiv/index.js';
import { citeSeerXAdapter } from './citeseerx/index.js';
import { crawlerAdapter } from './crawler/index.js';
import { crossrefAdapter } from './crossref/index.js';
import { oaiPmhAdapter } from './oai-pmh/index.js';
import { openAlexAdapter } from './openalex/index.js';
import { pubMedAdapter } from './pubmed/index.js';
import { htmlListAdapter } from './configured/html-list.js';
import { jsonApiAdapter } from './configured/json-api.js';
import { rssAdapter } from './rss.js';
import { scienceDirectAdapter } from './sciencedirect/index.js';
import { wileyAdapter } from './wiley/index.js';

export const builtInAdapters: Adapter[] = [
  rssAdapter,
  crawlerAdapter,
  scienceDirectAdapter,
  citeSeerXAdapter,
  wileyAdapter,
  crossrefAdapter,
  arxivAdapter,
  openAlexAdapter,
  pubMedAdapter,
  oaiPmhAdapter,
  jsonApiAdapter,
  htmlListAdapter,
];
