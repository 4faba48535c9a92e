// A blog's export looks like a feed, but also holds what the blog never showed.
import { findEntries } from '../../feeds/xml-feed.js';
import { attributeOf, elementsOf, readXml, textOf, type XmlElement } from '../../formats/xml.js';
import type { Restriction } from '../rows.js';

const SIGN_OF_EXPORT = /<(?:[\w.-]+:)?(?:status|post_type|post_password|draft)[\s>]|blogger\/2008\/kind#/i;
// WordPress keeps menus, styles and what visitors sent through forms as "published" posts of other types.
const CONTENT_TYPES = ['post', 'page', 'attachment'];
const BLOGGER_SETTINGS = /\/blogger\/2008\/kind#(?:settings|template)$/;

// By local name, as a document may choose its own prefixes.
const valueOf = (entry: XmlElement | undefined, name: string): string | undefined =>
  textOf(elementsOf(entry, name)[0])?.toLowerCase();

function ofWordPress(entry: XmlElement, parent: XmlElement | undefined): Restriction | undefined {
  const status = valueOf(entry, 'status');
  if (status === 'private') return 'PRIVATE';
  if (status !== 'publish' && status !== 'inherit') return 'UNPUBLISHED';
  if (valueOf(entry, 'post_password')) return 'PASSWORD';
  if (!CONTENT_TYPES.includes(valueOf(entry, 'post_type') ?? 'post')) return 'NOT_CONTENT';
  if (status === 'publish' || (valueOf(entry, 'post_parent') ?? '0') === '0') return undefined;
  // An attachment is as public as its post, which a partial export may lack.
  return parent ? ofWordPress(parent, undefined) : 'PRIVATE';
}

/** Atom's own mark of a draft (RFC 5023), and Blogger's. */
function ofAtom(entry: XmlElement): Restriction | undefined {
  if (valueOf(elementsOf(entry, 'control')[0], 'draft') === 'yes') return 'UNPUBLISHED';
  const status = elementsOf(entry).find(({ name }) => name === 'blogger:status');
  if (status && textOf(status) !== 'LIVE') return 'UNPUBLISHED';
  const kinds = elementsOf(entry, 'category').map((category) => attributeOf(category, 'term') ?? '');
  return kinds.some((kind) => BLOGGER_SETTINGS.test(kind)) ? 'NOT_CONTENT' : undefined;
}

function isFromWordPress(entry: XmlElement): boolean {
  return elementsOf(entry).some(({ name }) => /^wp:status$|:post_(?:type|password)$/.test(name));
}

/** One for each item that `readFeed` gives, or none at all for an ordinary feed. */
export function restrictionsOfEntries(text: string): (Restriction | undefined)[] {
  const root =
    text.trimStart().startsWith('{') || !SIGN_OF_EXPORT.test(text) ? undefined : readXml(text, 'file:///');
  const entries = root ? findEntries(root).filter((entry) => entry.isComplete) : [];
  const byId = new Map(entries.map((entry) => [valueOf(entry, 'post_id'), entry]));
  return entries.map((entry) =>
    isFromWordPress(entry) ? ofWordPress(entry, byId.get(valueOf(entry, 'post_parent'))) : ofAtom(entry),
  );
}
