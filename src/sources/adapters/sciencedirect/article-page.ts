import { escapeHtml } from '../../../text/html/escape.js';
import type { WebDocument } from '../../connection.js';
import { decodeText } from '../../formats/decode-text.js';
import { asList, asObject, asText, type JsonObject, parseJson } from '../../formats/json.js';
import { readPaperPage, type Results } from '../scholarly/results.js';

// The page's state is XML written as JSON: a node has `#name`, attributes `$`, text `_` and children `$$`.

const MAX_DEPTH = 50;

function childrenOf(nodes: JsonObject[], name: string): JsonObject[] {
  return nodes
    .flatMap((node) => asList(node.$$ ?? node.content).map(asObject))
    .filter((child) => child['#name'] === name);
}

function toMarkup(node: JsonObject, depth = 0): string {
  const name = asText(node['#name']) ?? '';
  if (depth > MAX_DEPTH || name === 'label') return '';
  const children = asList(node.$$).map((child) => toMarkup(asObject(child), depth + 1));
  const content = escapeHtml(typeof node._ === 'string' ? node._ : '') + children.join('');
  return /^[a-z][a-z-]*$/.test(name) ? `<${name}>${content}</${name}>` : content;
}

function readName(author: JsonObject): string {
  const parts = [...childrenOf([author], 'given-name'), ...childrenOf([author], 'surname')];
  return parts.map((part) => toMarkup(part)).join(' ');
}

/** The meta tags name no authors and hold no abstract; the script's state has both. */
export function readScriptedPage(document: WebDocument): Results | undefined {
  // A parsed page has no scripts left.
  const script = decodeText(document).split(/<script\b[^<>]{0,200}data-iso-key[^<>]{0,200}>/, 2)[1];
  if (!script) return undefined;
  const state = asObject(parseJson(script.split('</script', 1)[0] ?? ''));
  const authors = childrenOf(childrenOf([asObject(state.authors)], 'author-group'), 'author').map(readName);
  const abstracts = childrenOf([asObject(state.abstracts)], 'abstract');
  // Highlights and graphical abstracts are abstracts of other classes.
  const abstract = abstracts.find((node) => asObject(node.$).class === 'author') ?? abstracts[0];
  return readPaperPage(document, {
    externalId: asText(asObject(state.article).pii),
    ...(authors.length > 0 && { authors, byline: undefined }),
    ...(abstract && { html: toMarkup(abstract) }),
  });
}
