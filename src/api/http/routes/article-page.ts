// Where mail, feeds and the sitemap lead until the publication has a site of its own.
import { VISITOR } from '../../../accounts/index.js';
import { readOutgoing, type OutgoingArticle } from '../../../audience/delivery/index.js';
import { notFound } from '../../../platform/index.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { isFromBrowser, sendConsole } from './console.js';
import type { Route } from './route.js';

/** Search engines and link previews run no script, so the console's page carries the article for them. */
function withArticle(page: string, article: OutgoingArticle): string {
  const title = escapeHtml(article.title);
  const head = `<title>${title}</title><meta name="description" content="${escapeHtml(article.summary)}">`;
  const credit = [article.byline, article.publishedAt.toISOString().slice(0, 10)].filter(Boolean).join(', ');
  // A browser that runs scripts ends the element at these letters, even inside an attribute.
  const html = article.html.replace(/<\/noscript/gi, '&lt;/noscript');
  const note = article.isLocked ? '<p><em>The whole article is for those who have bought it.</em></p>' : '';
  const body = `<noscript><h1>${title}</h1><p><small>${escapeHtml(credit)}</small></p>${html}${note}</noscript>`;
  // Functions, because a replacement string would read "$&" in the article as a pattern.
  return page.replace(/<title>.*?<\/title>/, () => head).replace(/<noscript.*<\/noscript\s*>/s, () => body);
}

export const articlePageRoute: Route = {
  method: 'GET',
  path: /^\/articles\/(\d+)$/,
  async answer(ctx, routed) {
    const [id = ''] = routed.parts;
    const [article] = await readOutgoing({ ...ctx, actor: VISITOR }, [id]);
    if (article) return sendConsole(routed, 200, (page) => withArticle(page, article));
    if (!isFromBrowser(routed)) throw notFound('article', id);
    // Somebody who is signed in may still be able to read it there.
    return sendConsole(routed, 404);
  },
};
