import { decodeHTML } from 'entities';
import { rawTextIn } from '../../text/extraction/tree.js';
import { asList, asObject, asText, asTexts, type JsonObject } from '../formats/json.js';
import { attributeIn, type PageElement } from './page.js';

/** What a page says of its article in schema.org's terms. */
export interface StructuredArticle {
  headline?: string;
  authors: string[];
  published?: string;
  language?: string;
  image?: string;
  publisher?: string;
  keywords: string[];
  text?: string;
}

const ARTICLE_TYPE = /(?:Article|Posting|Report|Recipe|Review|HowTo)$/;
const PAGE_TYPE = /Page$/;

function parseScript(script: PageElement): unknown {
  // Templates leave line ends inside strings, and wrap the whole in comments or CDATA.
  const text = rawTextIn(script).replace(/[\n\r\t]/g, ' ');
  const end = Math.max(text.lastIndexOf('}'), text.trimEnd().endsWith('>') ? -1 : text.lastIndexOf(']'));
  try {
    return JSON.parse(text.slice(text.search(/\{|\[\s*\{/), end + 1));
  } catch {
    return undefined;
  }
}

function listThings(elements: PageElement[]): JsonObject[] {
  return elements
    .filter((element) => element.tagName === 'script' && /ld\+json/i.test(attributeIn(element, 'type') ?? ''))
    .flatMap((script) => asList(parseScript(script)))
    .flatMap((thing) => [thing, ...asList(asObject(thing)['@graph'])])
    .flatMap((thing) => [thing, ...asList(asObject(thing).mainEntity)])
    .map(asObject);
}

export function readJsonLd(elements: PageElement[]): StructuredArticle {
  const things = listThings(elements);
  const described = things.filter((thing) => thing['@id'] && Object.keys(thing).length > 1);
  const byId = new Map(described.map((thing) => [thing['@id'], thing]));
  const ofType = (type: RegExp): JsonObject | undefined =>
    things.find((thing) => asTexts(thing['@type']).some((name) => type.test(name)));
  // A value is plain text, an object, or a reference to an object elsewhere in the page.
  const read = (values: unknown, key = 'name'): string[] =>
    asList(values).flatMap((value) => {
      const target = byId.get(asText(value) ?? asObject(value)['@id']);
      return asTexts(asObject(value)[key] ?? target?.[key] ?? value);
    });
  const readWords = (values: unknown): string[] => read(values).map((text) => decodeHTML(text));

  const article = ofType(ARTICLE_TYPE) ?? {};
  const page = ofType(PAGE_TYPE) ?? {};
  return {
    headline: readWords(article.headline ?? article.name)[0],
    authors: readWords(article.author ?? article.creator ?? page.author),
    published: asText(article.datePublished) ?? asText(article.dateCreated) ?? asText(page.datePublished),
    language: read(article.inLanguage ?? page.inLanguage, 'alternateName')[0],
    image: read(article.image ?? article.thumbnailUrl, 'url')[0],
    publisher: readWords(article.publisher ?? ofType(/^WebSite$/))[0],
    text: asText(article.articleBody),
    keywords: readWords(article.keywords),
  };
}
