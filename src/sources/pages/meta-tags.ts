import { getOrInsert } from '../../text/get-or-insert.js';
import { attributeIn, type PageElement } from './page.js';

/** A page's `meta` tags by lower-case name. Of several names, the first that has a value answers. */
export class MetaTags {
  private readonly values = new Map<string, string[]>();

  constructor(elements: PageElement[]) {
    for (const element of elements) {
      const content = element.tagName === 'meta' && attributeIn(element, 'content');
      if (!content) continue;
      const names = ['property', 'name', 'http-equiv'].map((key) => attributeIn(element, key)?.toLowerCase());
      for (const name of new Set(names)) if (name) this.add(name, content);
    }
  }

  all(...names: string[]): string[] {
    return names.map((name) => this.values.get(name)).find(Boolean) ?? [];
  }

  first(...names: string[]): string | undefined {
    return this.all(...names)[0];
  }

  /** The values of all the names, for when the first may prove unusable. */
  each(...names: string[]): string[] {
    return names.flatMap((name) => this.values.get(name) ?? []);
  }

  private add(written: string, content: string): void {
    // Dublin Core has two vocabularies and two separators; repositories prefix the citation tags.
    const name = written.replace(/^dc(?:terms)?[.:]/, 'dc.').replace(/^bepress_/, '');
    getOrInsert(this.values, name, () => []).push(content);
  }
}
