/** What a library must put on a style tag of its own, or the Content-Security-Policy refuses it. */
export const styleNonce = document.querySelector<HTMLElement>('meta[name=style-nonce]')?.nonce ?? '';
