import { serializeOuter } from 'parse5';
import { z } from 'zod';
import { resolveWebLink } from '../../../text/html/links.js';
import type { WebDocument } from '../../connection.js';
import { htmlToLine } from '../../html-to-line.js';
import { attributeIn, elementsIn, readPage, textIn, type PageElement } from '../../pages/page.js';
import { compileSelector, cssSelectorSchema, selectAll } from '../../pages/select.js';
import { SourceError } from '../../source-error.js';
import { defineListAdapter, fieldsSetting, listingSettings, toPublication } from './listing.js';
import type { Field, ListPage } from './listing.js';

/** Where a field's value usually is, if not in the element's text. */
const USUAL_ATTRIBUTES: Partial<Record<Field, string[]>> = {
  url: ['href'],
  pdfUrl: ['href'],
  imageUrl: ['data-src', 'src'],
  publishedAt: ['datetime', 'content'],
};

/** "a.more@href" is a selector and an attribute. With no selector, the item itself is meant. */
function splitPlace(place: string): { selector: string; attribute?: string } {
  const attribute = /@([\w:-]+)$/.exec(place);
  return { selector: place.slice(0, attribute?.index).trim(), attribute: attribute?.[1]?.toLowerCase() };
}

const placeSchema = z
  .string()
  .trim()
  .min(1)
  .refine(
    (text) => cssSelectorSchema.safeParse(splitPlace(text).selector || '*').success,
    'must be a CSS selector, which may end in @attribute',
  );

const configSchema = listingSettings.extend({
  items: cssSelectorSchema.describe('Selects each item.'),
  fields: fieldsSetting(placeSchema).describe('Selects each field within an item.'),
  next: placeSchema.optional().describe('Selects the link to the next page.'),
});
type Config = z.infer<typeof configSchema>;

function valueOf(element: PageElement, field: Field, attribute: string | undefined): string | undefined {
  const names = attribute ? [attribute] : (USUAL_ATTRIBUTES[field] ?? []);
  const value = names.map((name) => attributeIn(element, name)).find(Boolean);
  if (value || attribute) return value;
  if (field === 'url' || field === 'pdfUrl' || field === 'imageUrl') {
    // A heading or a figure often wraps the link or the image.
    return elementsIn(element).flatMap((inner) => names.flatMap((name) => attributeIn(inner, name) ?? []))[0];
  }
  return field === 'html' ? serializeOuter(element) : htmlToLine(serializeOuter(element));
}

/** Reads a field from the elements inside an item or, if none of them matches, from the item itself. */
function fieldReader(field: Field, place: string): (inside: PageElement[], item?: PageElement) => string[] {
  const { selector, attribute } = splitPlace(place);
  const matches = compileSelector(selector || '*');
  return (inside, item) => {
    const found = selector === '' ? [] : inside.filter((element) => matches(element));
    if (found.length === 0 && item && matches(item)) found.push(item);
    return found.flatMap((element) => valueOf(element, field, attribute) || []);
  };
}

function readList(document: WebDocument, config: Config): ListPage {
  const { elements, baseUrl } = readPage(document);
  const places = Object.entries({ url: '', ...config.fields }) as [Field, string][];
  const readers = new Map(places.map(([field, place]) => [field, fieldReader(field, place)]));
  const items = selectAll(elements, config.items)
    .slice(0, config.maxItems)
    .map((item) => {
      const inside = elementsIn(item);
      const publication = toPublication((field) => readers.get(field)?.(inside, item) ?? [], config.locale);
      // The page's own address stays out, or an item that moves to the next page would seem changed.
      return baseUrl === document.url ? publication : { ...publication, baseUrl };
    });
  const [next] = config.next ? fieldReader('url', config.next)(elements) : [];
  const title = textIn(elements.find((element) => element.tagName === 'title'));
  return { title, items, nextUrl: resolveWebLink(next, baseUrl) };
}

export const htmlListAdapter = defineListAdapter({
  name: 'html-list',
  description: 'Any page that lists items, described by CSS selectors.',
  configSchema,
  listingAt: (firstUrl, config) => ({
    firstUrl,
    accept: 'text/html',
    read(reply, before) {
      const list = readList(reply, config);
      // A search may find nothing, but a plain list that turns empty has most likely been redesigned.
      if (list.items.length > 0 || before.pages > 0 || config.query) return list;
      throw new SourceError('UNREADABLE', `Nothing on the page matches items ("${config.items}").`);
    },
  }),
  parse: readList,
});
