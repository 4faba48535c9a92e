/** A terminal would obey the control characters in a source's text. */
export function printable(line: string): string {
  return line.replace(/\p{Cc}/gu, ' ');
}
