import { getOrInsert } from '../get-or-insert.js';
import type { Token } from '../language/index.js';

export interface WrittenForm {
  norm: string;
  /** As it was written, in lower case. */
  text: string;
  count: number;
}

/** Counts the ways in which each stem is written, to find one that can be shown. */
export class WrittenForms {
  private readonly byStem = new Map<string, Map<string, WrittenForm>>();

  add({ stem, norm, text }: Token): void {
    const forms = getOrInsert(this.byStem, stem, () => new Map());
    getOrInsert(forms, norm, () => ({ norm, text: text.toLowerCase().replace(/['’]s$/, ''), count: 0 }))
      .count++;
  }

  /** The commonest first, then the shortest. */
  of(stem: string): WrittenForm[] {
    const forms = [...(this.byStem.get(stem)?.values() ?? [])];
    return forms.sort((a, b) => b.count - a.count || a.norm.length - b.norm.length);
  }

  /** Each stem's commonest spelling. */
  *commonest(): Generator<[stem: string, text: string]> {
    for (const stem of this.byStem.keys()) yield [stem, this.of(stem)[0]?.text ?? stem];
  }
}
