import type { Adapter } from '../adapter.js';
import { arxivAdapter } from './arxiv.js';
import { citeSeerXAdapter } from './citeseerx.js';
import { crawlerAdapter } from './crawler/index.js';
import { crossrefAdapter } from './crossref.js';
import { oaiPmhAdapter } from './oai-pmh.js';
import { openAlexAdapter } from './openalex.js';
import { pubMedAdapter } from './pubmed.js';
import { htmlListAdapter } from './configured/html-list.js';
import { jsonApiAdapter } from './configured/json-api.js';
import { rssAdapter } from './rss.js';
import { scienceDirectAdapter } from './sciencedirect/index.js';
import { wileyAdapter } from './wiley.js';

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
