import { parentOf } from '../../text/extraction/tree.js';
import type { StructuredArticle } from './json-ld.js';
import { attributeIn, elementsIn, type PageElement, textIn } from './page.js';

// Readers' comments and reviews have authors and dates of their own.
const OTHER_ITEM = /Comment|Review|Answer|ImageObject|VideoObject|ListItem/;
const MAX_AUTHORS = 50;

/** The value of an element that may keep it in an attribute, as `meta` and `time` do. */
export function valueIn(element: PageElement | undefined): string | undefined {
  return attributeIn(element, 'content') ?? attributeIn(element, 'datetime') ?? textIn(element);
}

function hasProperty(element: PageElement, name: string): boolean {
  return attributeIn(element, 'itemprop')?.split(/\s+/).includes(name) ?? false;
}

function itemOf(property: PageElement): PageElement | undefined {
  let item = parentOf(property);
  while (item && !attributeIn(item, 'itemtype')) item = parentOf(item);
  return item;
}

export function readMicrodata(elements: PageElement[]): StructuredArticle {
  const properties = elements.filter((element) => attributeIn(element, 'itemprop'));
  const isOwn = (property: PageElement): boolean =>
    !OTHER_ITEM.test(attributeIn(itemOf(property), 'itemtype') ?? '');
  const named = (name: string): PageElement[] =>
    properties.filter((property) => hasProperty(property, name) && isOwn(property));
  const authors = named('author').slice(0, MAX_AUTHORS);
  const firstItem = authors[0] && itemOf(authors[0]);
  return {
    headline: valueIn(named('headline')[0]),
    authors: authors
      .filter((author) => itemOf(author) === firstItem)
      .flatMap(
        (author) => valueIn(elementsIn(author).find((part) => hasProperty(part, 'name')) ?? author) ?? [],
      ),
    published: valueIn(named('datePublished')[0]),
    keywords: named('keywords').flatMap((keywords) => attributeIn(keywords, 'content') ?? []),
  };
}
