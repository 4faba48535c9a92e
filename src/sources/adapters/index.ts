import type { Adapter } from '../adapter.js';
import { citeSeerXAdapter } from './citeseerx/index.js';
import { rssAdapter } from './rss.js';
import { scienceDirectAdapter } from './sciencedirect/index.js';

export const builtInAdapters: Adapter[] = [rssAdapter, scienceDirectAdapter, citeSeerXAdapter];
