import { z } from 'zod';
import type { WebInfoParser } from '../../adapter.js';
import type { WebDocument } from '../../connection.js';
import type { Batch } from './harvest.js';
import { type Formats, readResults } from './results.js';

type Order = 'date' | 'relevance';

export function querySetting(description: string, maxLength = 1000): z.ZodString {
  return z.string().trim().min(1).max(maxLength).describe(description);
}

/** Every scholarly adapter takes one, so that a client can set them all up alike. */
export function apiKeySetting(description = 'Not needed, and never sent.'): z.ZodOptional<z.ZodString> {
  return z.string().trim().max(1000).optional().meta({ writeOnly: true, description });
}

export function sortSetting(usual: Order): z.ZodDefault<z.ZodEnum<{ date: 'date'; relevance: 'relevance' }>> {
  return z.enum(['date', 'relevance']).default(usual).describe('Which results come first.');
}

export const emailSetting = z.email().optional().describe('A contact address, which the service asks for.');

/** The `search` member of an adapter with the usual `query`, `sort` and `maxItems` settings. */
export const keywordSearch = {
  configFor: (query: string, maxItems: number) => ({ query, maxItems, sort: 'relevance' as const }),
};

/** A source has to read each reply in order to page, so its batches are not read a second time. */
export function parserOf(formats: Formats): WebInfoParser<{ query?: string }> {
  return {
    parse(document: WebDocument | Batch, config) {
      const { title, items } =
        'works' in document ? { title: null, items: document.works } : readResults(formats, document);
      return { title: config?.query ? `${formats.name}: ${config.query}` : title, items };
    },
  };
}
