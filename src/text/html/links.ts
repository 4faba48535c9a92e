/** The absolute form of an http(s) link; null for any other scheme and for what is no address. */
export function resolveWebLink(link: string | null | undefined, baseUrl: string | null): string | null {
  if (!link?.trim()) return null;
  // Most links are absolute, and parsing the base as well would double their cost.
  const needsBase = baseUrl !== null && !/^https?:\/\//.test(link);
  const url = needsBase ? URL.parse(link.trim(), baseUrl) : URL.parse(link.trim());
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url.href : null;
}
