import { toSingleLine } from '../../text/html/characters.js';
import { elementsOf, textOf, type XmlElement } from '../formats/xml.js';
import { readLooseText } from './content.js';
import type { Fields } from './fields.js';

const AUTHOR_FIELDS = ['dc:creator', 'author', 'dc:author', 'dcterms:creator', 'itunes:author'];
const EMAIL = /[(<]?(?:mailto:)?[\w.+%-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}[)>]?/;

/** "a@example.org (Name)", "Name (a@example.org)" and "Name <a@example.org>" all give the name. */
function removeEmail(text: string): string {
  if (!text.includes('@') || !EMAIL.test(text)) return text;
  return text
    .replace(EMAIL, '')
    .trim()
    .replace(/^\((.*)\)$|^"(.*)"$/, '$1$2');
}

/** Splits "Ana Sample, Bo Example", but not "Sample, Ana" or "Ana Sample, Jr.". */
function splitNames(list: string): string[] {
  if (list.includes(';')) return list.split(';');
  const names = list.split(',').map((name) => name.trim());
  return names.every((name) => name.includes(' ')) ? names : [list];
}

function readNames(element: XmlElement): string[] {
  const [name] = elementsOf(element, 'name');
  if (name) return [readLooseText(textOf(name) ?? '')].filter(Boolean);
  if (elementsOf(element, 'email').length > 0) return [];
  const text = removeEmail(toSingleLine(readLooseText(textOf(element) ?? '')));
  return text === '' ? [] : splitNames(text);
}

export function readAuthors(fields: Fields): string[] | undefined {
  for (const field of AUTHOR_FIELDS) {
    const names = fields.all(field).flatMap(readNames);
    if (names.length > 0) return names;
  }
  return undefined;
}
