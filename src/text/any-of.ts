/**
 * The source of a regular expression that matches any of a list's patterns, so that a long list can take several
 * lines. Patterns are parted by line breaks and by ` | `, and are written as in a literal.
 */
export function anyOf(list: TemplateStringsArray): string {
  const patterns = String.raw(list)
    .trim()
    .split(/ \| |\s*\n\s*/);
  return `(?:${patterns.join('|')})`;
}
