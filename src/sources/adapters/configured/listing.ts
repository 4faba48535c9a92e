// What the adapters that are set up without code share: fields, the address template and the walk over pages.
import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Adapter, ParsedDocument, ReadDocument, Visit } from '../../adapter.js';
import type { WebDocument, WebReply } from '../../connection.js';
import { readDate } from '../../dates/read-date.js';
import { headersSchema, withAccess } from '../../headers.js';
import type { RawPublication } from '../../publication.js';
import { SourceError } from '../../source-error.js';
import { requireSuccess } from '../require-success.js';
import * as setting from '../settings.js';

const FIELDS = [
  'externalId',
  'title',
  'url',
  'publishedAt',
  'authors',
  'doi',
  'venue',
  'language',
  'html',
  'text',
  'imageUrl',
  'pdfUrl',
  'tags',
] as const;
export type Field = (typeof FIELDS)[number];

export function fieldsSetting(place: z.ZodString): z.ZodType<Partial<Record<Field, string>>> {
  return z
    .partialRecord(z.enum(FIELDS), place)
    .refine((fields) => fields.title ?? fields.html ?? fields.text, 'needs title, html or text');
}

export const listingSettings = z.strictObject({
  query: setting.text('Fills {query} in the address.').optional(),
  headers: headersSchema
    .optional()
    .meta({ writeOnly: true, description: "Sent to the address's origin only." }),
  locale: z.string().max(20).optional().describe('Settles dates such as 05/07/2024: en-US, en-GB, uk.'),
  maxItems: setting.maxItems(10_000),
  maxPages: z.int().min(1).max(1000).default(10).describe('The most pages that one run reads.'),
});

type ListingConfig = z.infer<typeof listingSettings>;

/** `valuesOf` gives every value that the item has for a field. */
export function toPublication(
  valuesOf: (field: Field) => string[],
  locale: string | undefined,
): RawPublication {
  const { publishedAt, authors, tags, ...single } = Object.fromEntries(
    FIELDS.map((field) => [field, valuesOf(field)]),
  ) as Record<Field, string[]>;
  return {
    ...Object.fromEntries(Object.entries(single).map(([field, values]) => [field, values[0]])),
    ...readDate(publishedAt[0], locale),
    html: single.html.join('\n'),
    text: single.text.join('\n\n'),
    authors,
    tags,
  };
}

// Braces in a path are escaped by the time that the address is stored.
const placeholder = (name: string): RegExp => new RegExp(`(?:\\{|%7B)${name}(?:\\}|%7D)`, 'gi');

export function hasPlaceholder(address: string, name: string): boolean {
  return placeholder(name).test(address);
}

export function fillPlaceholder(address: string, name: string, value: string | number): string {
  return address.replace(placeholder(name), encodeURIComponent(String(value).toWellFormed()));
}

function fillQuery(address: string, query: string | undefined): string {
  if (query !== undefined && !hasPlaceholder(address, 'query')) {
    throw new SourceError('ADDRESS_REFUSED', 'The address has no {query} to put the keywords in.');
  }
  return fillPlaceholder(address, 'query', query ?? '');
}

export type ListPage = ParsedDocument & { nextUrl: string | null };

export interface Listing {
  firstUrl: string;
  accept: string;
  /** `before` counts the pages and items that came before this reply. */
  read(reply: WebReply, before: { pages: number; items: number }): ListPage;
}

async function* readListing(visit: Visit<ListingConfig>, listing: Listing): AsyncIterable<ReadDocument> {
  const { url, config, connection, signal } = visit;
  const site = withAccess(connection, url, config.headers);
  const seen = new Set<string>();
  let address: string | null = listing.firstUrl;
  for (let pages = 0, count = 0; address && pages < config.maxPages && count < config.maxItems; pages++) {
    const reply = await site.connect(address, { headers: { accept: listing.accept }, signal });
    // How many sites say that the pages have run out.
    if (pages > 0 && reply.status === 404) return;
    requireSuccess(reply);
    const { title, items, nextUrl } = listing.read(reply, { pages, items: count });
    // A site that ignores the page number, or links in a circle, gives the same items again.
    const content = hash('sha1', JSON.stringify(items));
    if (seen.has(content)) return;
    seen.add(content);
    yield { ...reply, parsed: { title, items: items.slice(0, config.maxItems - count) } };
    count += items.length;
    address = items.length > 0 && nextUrl !== address ? nextUrl : null;
  }
}

interface ListFormat<Config> extends Pick<Adapter<Config>, 'name' | 'description' | 'configSchema'> {
  /** `address` has the keywords filled in. */
  listingAt(address: string, config: Config): Listing;
  parse(document: WebDocument, config: Config): ParsedDocument;
}

export function defineListAdapter<Config extends ListingConfig>(format: ListFormat<Config>): Adapter<Config> {
  const { listingAt, parse, ...members } = format;
  return {
    ...members,
    search: { configFor: (query, maxItems) => ({ query, maxItems }) as Partial<Config> },
    source: {
      read: (visit) => readListing(visit, listingAt(fillQuery(visit.url, visit.config.query), visit.config)),
    },
    parser: {
      parse(document, config) {
        if (config) return parse(document, config);
        throw new SourceError(
          'UNREADABLE',
          "This adapter reads only with a source's settings. Try previewSource.",
        );
      },
    },
  };
}
