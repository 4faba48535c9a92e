/** The image's address on this server; undefined when it is kept elsewhere, which the page may not load. */
export function localImage(url: string | null | undefined): string | undefined {
  return url?.match(/\/media\/[\da-f]{64}(?:\?[^#]*)?$/)?.[0];
}
