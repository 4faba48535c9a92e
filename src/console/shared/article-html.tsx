import { Typography } from '@mantine/core';
import DOMPurify from 'dompurify';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import classes from './article-html.module.css';
import { localImage } from './local-image.js';

/** The server has sanitised the markup already. This is the second guard, and the page's policy the third. */
function toSafeNodes(html: string): DocumentFragment {
  const nodes = DOMPurify.sanitize(html, {
    RETURN_DOM_FRAGMENT: true,
    FORBID_TAGS: ['style', 'form', 'input', 'button', 'audio', 'video', 'source'],
    FORBID_ATTR: ['style', 'class', 'srcset'],
  });
  if (!nodes) return new DocumentFragment();
  for (const image of nodes.querySelectorAll('img')) {
    const address = image.getAttribute('src') ?? '';
    const local = localImage(address);
    if (local) Object.assign(image, { src: local, alt: image.alt, loading: 'lazy' });
    else image.replaceWith(standInFor(image, address));
  }
  for (const link of nodes.querySelectorAll('a[href^="http"]')) {
    Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' });
  }
  // These scroll sideways, which a keyboard can do only once they have the focus.
  for (const block of nodes.querySelectorAll<HTMLElement>('pre, table')) block.tabIndex = 0;
  return nodes;
}

/** Loading an image from another site would tell that site who reads, so it becomes a link. */
function standInFor(image: HTMLImageElement, address: string): HTMLElement {
  const link = image.ownerDocument.createElement('a');
  if (/^https?:/.test(address)) link.href = address;
  link.textContent = image.alt ? `Image: ${image.alt}` : 'Image';
  link.className = classes.image ?? '';
  return link;
}

interface Props {
  html: string;
  lang?: string | null;
  /** In the interface's own type, for a side panel or a preview. */
  compact?: boolean;
}

export function ArticleHtml({ html, lang, compact }: Props): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => body.current?.replaceChildren(toSafeNodes(html)), [html]);
  return (
    <Typography ref={body} lang={lang ?? undefined} dir="auto" className={classes.body} mod={{ compact }} />
  );
}
