import { isId, lookUpList, readTexts, type Actor, type Parameters } from '../platform/index.js';
import { readableText } from './paywall.js';
import type { Reader } from './read-articles.js';
import { visibleTo } from './visibility.js';

interface TextRequest {
  /** Writes the SQL on `articles a` for the text, from that for the body. */
  cut: (body: string) => string;
  /** Whose paywall applies, if not the reader's. */
  buyer?: Actor;
}

/** A text for each article that the reader may see, in steps and in no order. Its key is the article's id. */
export function readArticleTexts(
  { actor, db }: Reader,
  ids: readonly string[],
  { cut, buyer = actor }: TextRequest,
): AsyncGenerator<{ key: string; text: string }> {
  const select = (step: string[], parameters: Parameters): string =>
    `select a.id as key, octet_length(a.text) as bytes, coalesce(${cut(readableText(buyer, parameters))}, '') as text
     from articles a where a.id = any(${lookUpList(step, 'bigint', parameters)}) and ${visibleTo(actor, parameters)}`;
  return readTexts(db, ids.filter(isId), select);
}
