import { escape } from 'es-toolkit/string';

/** Makes text safe between tags and in a quoted attribute, in HTML and in XML. */
export function escapeHtml(text: string): string {
  // Most text has nothing to escape, and a test is cheaper than a replacement.
  return /[&<>"']/.test(text) ? escape(text) : text;
}

/** Blank lines separate paragraphs; other line ends become line breaks. */
export function textToHtml(text: string): string {
  return text
    .split(/\r\n?|\n/)
    .map((line) => escapeHtml(line.trim()))
    .join('\n')
    .trim()
    .split(/\n{2,}/)
    .filter((paragraph) => paragraph !== '')
    .map((paragraph) => `<p>${paragraph.replaceAll('\n', '<br>')}</p>`)
    .join('');
}
