// What the rich editor can hold, and how to tell whether it would lose part of an article.
import { Image } from '@tiptap/extension-image';
import { Table, TableKit } from '@tiptap/extension-table';
import { DOMParser as SchemaParser, DOMSerializer, type Node as EditorNode } from '@tiptap/pm/model';
import { getSchema, Mark } from '@tiptap/react';
import { StarterKit } from '@tiptap/starter-kit';
import { localImage } from '../../shared/local-image.js';

/** Keeps the image's address, but loads only a copy on this server, as the page's policy demands. */
const LocalImage = Image.extend({
  addNodeView:
    () =>
    ({ node }) => {
      const { src, alt } = node.attrs as { src: string; alt: string | null };
      const local = localImage(src);
      const dom = local
        ? Object.assign(document.createElement('img'), { src: local, alt: alt ?? '' })
        : Object.assign(document.createElement('code'), { textContent: `Image: ${alt || src}` });
      return { dom };
    },
});

// TipTap's own table carries inline styles, which the policy refuses.
const PlainTable = Table.extend({ renderHTML: () => ['table', ['tbody', 0]], addNodeView: () => null });

export const extensions = [
  StarterKit.configure({ link: { openOnClick: false, defaultProtocol: 'https' }, trailingNode: false }),
  LocalImage.configure({ inline: true }),
  TableKit.configure({ table: false }),
  PlainTable,
  ...Object.entries({ subscript: 'sub', superscript: 'sup' }).map(([name, tag]) =>
    Mark.create({ name, parseHTML: () => [{ tag }], renderHTML: () => [tag, 0] }),
  ),
];

const SAME_AS: Record<string, string> = { b: 'strong', i: 'em', del: 's' };
const MERE_WRAPPERS = 'p:not([dir]), div:not([dir]), thead, tbody, tfoot, pre > code';
const IMPLIED_ATTRIBUTE = /^(target=|rel=|class=|(colspan|rowspan|start)=1$)/;

/** A document of its own, in which no image loads. */
function parse(html: string): HTMLElement {
  return new DOMParser().parseFromString(html, 'text/html').body;
}

export function toHtml(root: EditorNode): string {
  const body = parse('');
  DOMSerializer.fromSchema(root.type.schema).serializeFragment(
    root.content,
    { document: body.ownerDocument },
    body,
  );
  for (const styled of body.querySelectorAll('[style]')) styled.removeAttribute('style');
  // The server drops a link that has no scheme.
  for (const link of body.querySelectorAll('a')) {
    const address = link.getAttribute('href') ?? '';
    if (/^[\p{L}\d-]+\./u.test(address)) link.setAttribute('href', `https://${address}`);
  }
  return body.innerHTML;
}

function describe(element: Element): string {
  const attributes = [...element.attributes]
    // A local image's signature changes from one answer to the next.
    .map(({ name, value }) => `${name}=${localImage(value)?.split('?')[0] ?? value}`)
    .filter((attribute) => !IMPLIED_ATTRIBUTE.test(attribute));
  return [SAME_AS[element.localName] ?? element.localName, ...attributes.sort()].join(' ');
}

/** Each run of text and each empty element, with the markup around it. Equal for two spellings of one article. */
export function outlineOf(html: string): string {
  let outline = '';
  let lastContext = '';
  function visit(node: Node, around: string[]): void {
    const isMarkup = node instanceof Element && !node.matches(MERE_WRAPPERS);
    const markup = isMarkup ? [...around, describe(node)] : around;
    const text = node instanceof Text ? node.data.replace(/\s/g, '') : '';
    if (text || (isMarkup && node.matches('img, hr, br, audio, video, source'))) {
      const context = markup.toSorted().join();
      outline += text && context === lastContext ? text : `\n<${context}>${text}`;
      lastContext = context;
    }
    for (const child of node.childNodes) visit(child, markup);
  }
  for (const node of parse(html).childNodes) visit(node, []);
  return outline;
}

export function fitsRichEditor(html: string): boolean {
  const held = SchemaParser.fromSchema(getSchema(extensions)).parse(parse(html));
  return outlineOf(toHtml(held)) === outlineOf(html);
}
