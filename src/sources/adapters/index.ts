import type { Adapter } from '../adapter.js';
import { rssAdapter } from './rss.js';

export const builtInAdapters: Adapter[] = [rssAdapter];
