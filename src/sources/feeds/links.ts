import { resolveWebLink } from '../../text/html/links.js';
import { attributeOf, elementsOf, textOf, type XmlElement } from '../formats/xml.js';
import type { Enclosure, RawPublication } from '../publication.js';
import { Fields } from './fields.js';

const WEB_ADDRESS = /^https?:\/\//i;

function linkIn(element: XmlElement, attribute: string): string | null {
  return resolveWebLink(attributeOf(element, attribute), element.baseUrl);
}

function readPageLink(link: XmlElement): string | null {
  if ((attributeOf(link, 'rel')?.toLowerCase() ?? 'alternate') !== 'alternate') return null;
  return resolveWebLink(attributeOf(link, 'href') ?? textOf(link), link.baseUrl);
}

export function readHtmlLink(link: XmlElement): string | null {
  return (attributeOf(link, 'type') ?? 'html').includes('html') ? readPageLink(link) : null;
}

function readPermalink(id: XmlElement): string | undefined {
  const text = textOf(id) ?? '';
  return attributeOf(id, 'ispermalink')?.toLowerCase() !== 'false' && WEB_ADDRESS.test(text)
    ? text
    : undefined;
}

function toEnclosure(element: XmlElement, urlAttribute: string, sizeAttribute: string): Enclosure[] {
  const url = linkIn(element, urlAttribute);
  const size = Number(attributeOf(element, sizeAttribute));
  return url ? [{ url, type: attributeOf(element, 'type') ?? null, size }] : [];
}

function isImage(media: XmlElement): boolean {
  return (attributeOf(media, 'medium') ?? attributeOf(media, 'type'))?.startsWith('image') ?? false;
}

/** The entry's page, picture, PDF and attachments. */
export function readLinks(
  fields: Fields,
): Pick<RawPublication, 'url' | 'imageUrl' | 'pdfUrl' | 'enclosures'> {
  const groups = [fields, ...fields.all('media:group').map((group) => new Fields(group))];
  const media = groups.flatMap((group) => group.all('media:content'));
  const thumbnail =
    groups.flatMap((group) => group.all('media:thumbnail'))[0] ??
    media.flatMap((content) => elementsOf(content, 'thumbnail'))[0];
  const picture = media.find(isImage) ?? thumbnail;
  const attached = fields
    .all('link')
    .filter(
      (link) => attributeOf(link, 'rel') === 'enclosure' || attributeOf(link, 'type') === 'application/pdf',
    );
  const enclosures = [
    ...fields.all('enclosure').flatMap((enclosure) => toEnclosure(enclosure, 'url', 'length')),
    ...attached.flatMap((link) => toEnclosure(link, 'href', 'length')),
  ];
  const about = attributeOf(fields.element, 'rdf:about');

  return {
    url:
      fields.text('feedburner:origlink') ??
      fields.find(['link'], readHtmlLink) ??
      fields.find(['link'], readPageLink) ??
      fields.find(['guid', 'id', 'prism:url'], readPermalink) ??
      resolveWebLink(about, null) ??
      enclosures[0]?.url,
    imageUrl:
      (picture && linkIn(picture, 'url')) ??
      fields.find(['itunes:image'], (image) => linkIn(image, 'href')) ??
      enclosures.find(({ type }) => type?.startsWith('image/'))?.url,
    pdfUrl: enclosures.find(({ type }) => type === 'application/pdf')?.url,
    enclosures: [...enclosures, ...media.flatMap((content) => toEnclosure(content, 'url', 'filesize'))],
  };
}
