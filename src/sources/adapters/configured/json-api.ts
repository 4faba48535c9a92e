import { z } from 'zod';
import { resolveWebLink } from '../../../text/html/links.js';
import type { WebDocument, WebReply } from '../../connection.js';
import { decodeText } from '../../formats/decode-text.js';
import { asList, asObject, asTexts, parseJson } from '../../formats/json.js';
import type { RawPublication } from '../../publication.js';
import { SourceError } from '../../source-error.js';
import {
  defineListAdapter,
  fieldsSetting,
  fillPlaceholder,
  hasPlaceholder,
  listingSettings,
  toPublication,
  type Listing,
} from './listing.js';

const path = z
  .string()
  .trim()
  .max(200)
  .regex(/^[^(){};=?]*$/, 'must be names joined by dots, such as data.items; expressions are not run');

const configSchema = listingSettings.extend({
  items: path.default('').describe('The path of the list of items. Empty if the reply is that list.'),
  fields: fieldsSetting(path.min(1)).describe('The path of each field within an item.'),
  paging: z
    .strictObject({
      by: z.enum(['page', 'offset', 'cursor', 'link']),
      parameter: z
        .string()
        .min(1)
        .max(100)
        .optional()
        .describe('Its name, if the address has no placeholder.'),
      first: z
        .union([z.int().min(0), z.string().max(1000)])
        .optional()
        .describe('The value for the first page.'),
      next: path.min(1).optional().describe('The path of the next cursor or link.'),
    })
    .refine(({ by, next }) => by !== 'cursor' || next, 'paging by cursor needs next, the path of the cursor')
    .refine(({ by, first }) => by === 'cursor' || typeof first !== 'string', 'first must be a number')
    .optional(),
});
type Config = z.infer<typeof configSchema>;

const FIRST_POSITIONS = { page: 1, offset: 0, cursor: '', link: '' };

/** A number picks from a list; any other name is looked up in each of a list's members. */
function valuesAt(root: unknown, fullPath: string): unknown[] {
  const names = fullPath.replace(/^\$(?=[.[]|$)/, '').split(/[.[\]]/);
  let values = [root];
  for (const name of names.filter((part) => part !== '' && part !== '*')) {
    const holders = (/^\d+$/.test(name) ? values : values.flat()).map(asObject);
    values = holders.filter((holder) => Object.hasOwn(holder, name)).map((holder) => holder[name]);
  }
  return values;
}

function textsAt(root: unknown, fullPath: string | undefined): string[] {
  return fullPath === undefined ? [] : valuesAt(root, fullPath).flatMap(asTexts);
}

function readItems(json: unknown, { items, fields, locale }: Config, mayBeAbsent = false): RawPublication[] {
  const lists = valuesAt(json, items);
  const isList = lists.length > 0 && lists.every((list) => typeof list === 'object');
  if (!mayBeAbsent && (!isList || (items === '' && !Array.isArray(json)))) {
    const names = Object.keys(asObject(json)).slice(0, 10).join(', ').slice(0, 200);
    throw new SourceError(
      'UNREADABLE',
      `The reply has no list at items ("${items}"). It starts with: ${names}.`,
    );
  }
  return lists.flatMap(asList).map((item) => toPublication((field) => textsAt(item, fields[field]), locale));
}

function readJson(document: WebDocument): unknown {
  return parseJson(decodeText(document));
}

/** From a Link header (RFC 8288). */
function nextInHeader({ headers }: WebReply): string | undefined {
  const link = headers.link?.split('<').find((entry) => /;\s*rel="?(?:[\w ]* )?next\b/i.test(entry));
  return link?.split('>', 1)[0];
}

function listingAt(template: string, config: Config): Listing {
  const { paging } = config;
  const by = paging?.by ?? 'link';
  const first = paging?.first ?? FIRST_POSITIONS[by];

  function addressAt(position: string | number): string {
    if (hasPlaceholder(template, by)) return fillPlaceholder(template, by, position);
    const address = new URL(template);
    if (position !== '') address.searchParams.set(paging?.parameter ?? by, String(position));
    return address.href;
  }

  return {
    firstUrl: addressAt(first),
    accept: 'application/json',
    read(reply, before) {
      const json = readJson(reply);
      // Some services leave the list out once it is past its end.
      const items = readItems(json, config, before.pages > 0);
      const [next] = textsAt(json, paging?.next);
      const nextUrls = {
        page: () => addressAt(Number(first) + before.pages + 1),
        offset: () => addressAt(Number(first) + before.items + items.length),
        cursor: () => (next ? addressAt(next) : null),
        link: () => resolveWebLink(paging?.next ? next : nextInHeader(reply), reply.url),
      };
      return { items, nextUrl: paging ? nextUrls[by]() : null };
    },
  };
}

export const jsonApiAdapter = defineListAdapter({
  name: 'json-api',
  description: 'Any service that lists items as JSON, described by an address template and field paths.',
  configSchema,
  listingAt,
  parse: (document, config) => ({ items: readItems(readJson(document), config) }),
});
