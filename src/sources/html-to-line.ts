import { toSingleLine } from '../text/html/characters.js';
import { sanitizeHtml } from '../text/html/sanitize.js';

/** The text of some markup on one line, as a title or a name needs it. */
export function htmlToLine(html: string | null | undefined): string {
  return toSingleLine(sanitizeHtml(html ?? '', null).text);
}
