import { getOrInsert } from '../../text/get-or-insert.js';
import { textOf, type XmlElement } from '../formats/xml.js';

/**
 * The children of a channel or entry, by name. Feeds mix RSS and Atom freely, so a name without a prefix
 * finds both: RSS's element first, then Atom's.
 */
export class Fields {
  private readonly byName = new Map<string, XmlElement[]>();

  constructor(readonly element: XmlElement) {
    const atom: XmlElement[] = [];
    for (const child of element.children) {
      if (typeof child === 'string') continue;
      if (child.name.startsWith('atom:')) atom.push(child);
      else this.add(child.name, child);
    }
    for (const child of atom) this.add(child.name.slice('atom:'.length), child);
  }

  all(name: string): XmlElement[] {
    return this.byName.get(name) ?? [];
  }

  /** The first usable value that `read` finds, trying the names in order. */
  find<Value>(names: string[], read: (element: XmlElement) => Value | null | undefined): Value | undefined {
    for (const name of names) {
      for (const element of this.all(name)) {
        const value = read(element);
        if (value) return value;
      }
    }
    return undefined;
  }

  text(...names: string[]): string | undefined {
    return this.find(names, textOf);
  }

  private add(name: string, element: XmlElement): void {
    getOrInsert(this.byName, name, () => []).push(element);
  }
}
