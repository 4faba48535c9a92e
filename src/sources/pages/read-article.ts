import { defaultTreeAdapter } from 'parse5';
import type { ParsedDocument } from '../adapter.js';
import type { WebDocument } from '../connection.js';
import { readDate } from '../dates/read-date.js';
import { attributeIn, elementsIn, htmlIn, type PageElement, readPage, textIn } from './page.js';

const FURNITURE = new Set(['nav', 'aside', 'footer', 'dialog']);

function readMetaTags(elements: PageElement[]): Map<string, string[]> {
  const tags = new Map<string, string[]>();
  for (const meta of elements.filter((element) => element.tagName === 'meta')) {
    const name = (attributeIn(meta, 'property') ?? attributeIn(meta, 'name'))?.toLowerCase();
    const content = attributeIn(meta, 'content');
    if (!name || !content) continue;
    if (!tags.has(name)) tags.set(name, []);
    tags.get(name)?.push(content);
  }
  return tags;
}

/** The page's only `article`, else its `main`, else its body; without menus and side matter. */
function readMainHtml(elements: PageElement[]): string | undefined {
  const named = (name: string): PageElement[] => elements.filter((element) => element.tagName === name);
  const articles = named('article');
  const main = (articles.length === 1 ? articles[0] : undefined) ?? named('main')[0] ?? named('body')[0];
  if (!main) return undefined;
  for (const element of elementsIn(main)) {
    if (FURNITURE.has(element.tagName)) defaultTreeAdapter.detachNode(element);
  }
  return htmlIn(main);
}

/** Reads a page as one article, going by its meta tags and structural elements. */
export function readArticle(document: WebDocument): ParsedDocument {
  const { elements, baseUrl } = readPage(document);
  const metaTags = readMetaTags(elements);
  const meta = (...names: string[]): string | undefined =>
    names.map((name) => metaTags.get(name)?.[0]).find(Boolean);
  const first = (name: string): PageElement | undefined =>
    elements.find((element) => element.tagName === name);
  const title = meta('citation_title', 'og:title') ?? textIn(first('h1')) ?? textIn(first('title'));
  const language = attributeIn(first('html'), 'lang');
  const date = meta('citation_publication_date', 'citation_date', 'article:published_time', 'date');
  const article = {
    title,
    url: document.url,
    ...readDate(date ?? attributeIn(first('time'), 'datetime'), language),
    authors: metaTags.get('citation_author') ?? metaTags.get('author'),
    doi: meta('citation_doi'),
    venue: meta('citation_journal_title'),
    language,
    html: readMainHtml(elements),
    baseUrl,
    imageUrl: meta('og:image'),
    pdfUrl: meta('citation_pdf_url'),
  };
  return { title, items: [article] };
}
