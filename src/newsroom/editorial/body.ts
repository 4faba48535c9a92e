import type { StateBlock } from 'markdown-it';
import { z } from 'zod';
import { Refusal } from '../../platform/index.js';
import { sanitizeHtml } from '../../text/html/sanitize.js';

const MAX_HTML_LENGTH = 4_000_000;
const MAX_MARKDOWN_LENGTH = 1_000_000;

export interface Body {
  html: string;
  text: string;
  /** As it was typed; null for a body written in HTML. */
  markdown: string | null;
}

export const bodyFields = {
  html: z.string().max(MAX_HTML_LENGTH).nullish(),
  markdown: z.string().max(MAX_MARKDOWN_LENGTH).nullish(),
};

/** Null when neither form is given. */
export async function readBody(input: {
  html?: string | null;
  markdown?: string | null;
}): Promise<Body | null> {
  const { html, markdown } = input;
  if (markdown == null) return html == null ? null : { ...sanitizeHtml(html, null), markdown: null };
  if (html != null) throw new Refusal('BAD_USER_INPUT', 'Give the body as html or as markdown, not both.');
  // Imported here, since most commands render none.
  const { default: MarkdownIt } = await import('markdown-it');
  // Markdown may hold HTML, which the sanitiser treats like any other.
  const parser = new MarkdownIt({ html: true });
  parser.block.ruler.before('reference', 'footnote', keepFootnote);
  const rendered = parser.render(markdown.replace(/^\uFEFF/, ''));
  if (rendered.length > MAX_HTML_LENGTH) {
    throw new Refusal('BAD_USER_INPUT', 'markdown: makes more than 4 million characters of HTML');
  }
  return { ...sanitizeHtml(rendered, null), markdown };
}

/** CommonMark has no footnotes, and would take a short one such as "[^1]: Ibid." for a link's definition and hide it. */
function keepFootnote(state: StateBlock, line: number): boolean {
  const text = state.getLines(line, line + 1, state.blkIndent, false).trim();
  if (!/^\[\^[^\]]+\]:/.test(text)) return false;
  state.push('paragraph_open', 'p', 1);
  Object.assign(state.push('inline', '', 0), { content: text, children: [] });
  state.push('paragraph_close', 'p', -1);
  state.line = line + 1;
  return true;
}
