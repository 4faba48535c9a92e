/** The absolute form of an http(s) link; null for any other scheme and for what is no address. */
export function resolveWebLink(link: string | null | undefined, baseUrl: string | null): string | null {
  if (!link?.trim()) return null;
  const url = URL.parse(link.trim(), baseUrl ?? undefined) ?? (baseUrl === null ? null : URL.parse(link));
  return url?.protocol === 'https:' || url?.protocol === 'http:' ? url.href : null;
}
