import { defaultTreeAdapter } from 'parse5';
import type { WebDocument } from '../connection.js';
import type { RawPublication } from '../publication.js';
import type { ArticleSelectors } from './article-selectors.js';
import { readMetadata } from './metadata.js';
import { elementsIn, htmlIn, type Page, type PageElement, readPage, textIn } from './page.js';
import { selectAll } from './select.js';

export interface ArticleOptions {
  selectors?: ArticleSelectors;
}

const FURNITURE = new Set(['nav', 'aside', 'footer', 'dialog']);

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

/** Reads a parsed page as one article. */
export function readArticleIn(page: Page, { selectors = {} }: ArticleOptions = {}): RawPublication {
  const { fields, titles } = readMetadata(page);
  const select = (selector?: string): PageElement[] => (selector ? selectAll(page.elements, selector) : []);
  return {
    ...fields,
    title: textIn(select(selectors.title)[0]) ?? titles[0] ?? textIn(select('h1')[0]),
    html: select(selectors.body).map(htmlIn).join('') || readMainHtml(page.elements),
  };
}

export function readArticlePage(document: WebDocument, options?: ArticleOptions): RawPublication {
  return readArticleIn(readPage(document), options);
}
