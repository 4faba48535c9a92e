import { GLEANER, type Concept, type Label } from '../../sources/files/index.js';

/** Both lists' labels, with one preferred label in a language: the earlier. */
export function mergeLabels(earlier: Label[], later: Label[]): Label[] {
  const merged = new Map<string, Label>();
  const preferredIn = new Set<string>();
  for (const label of [...earlier, ...later]) {
    const key = `${label.language} ${label.text}`;
    if (merged.has(key)) continue;
    merged.set(
      key,
      label.kind === 'pref' && preferredIn.has(label.language) ? { ...label, kind: 'alt' } : label,
    );
    if (label.kind === 'pref') preferredIn.add(label.language);
  }
  return [...merged.values()];
}

/** The imported labels, and one with no language for each spelling that they lack. The first spelling is the name. */
export function labelsWith(spellings: string[], imported: Label[]): Label[] {
  const known = new Set(imported.map(({ text }) => text));
  const labels = spellings.map((text, index): Label => ({
    text,
    language: '',
    kind: index ? 'alt' : 'pref',
  }));
  return mergeLabels(
    labels.filter(({ text }) => !known.has(text)),
    imported,
  );
}

/** Addresses that an export made up follow a concept's name, so they are not kept. */
export function lastingUri({ uri }: Concept): string | null {
  return uri.startsWith(GLEANER) && !uri.startsWith(`${GLEANER}unnamed:`) ? null : uri;
}
