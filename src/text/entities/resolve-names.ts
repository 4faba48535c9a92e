// Within one article, a name means one thing: "Samplova" is the "Anna Samplova" of the first paragraph.
import type { BuiltInType, GazetteerEntry, Mention } from './mention.js';

/** A name as one sentence shows it. */
export interface FoundName {
  start: number;
  end: number;
  text: string;
  /** Its words, without inflection. */
  forms: string[];
  /** The rules' guess. Entries, where there are any, know better. */
  type: BuiltInType;
  entries: GazetteerEntry[];
  /** Its capital may be the sentence's or the headline's, so it counts only if the article names it elsewhere. */
  isDoubtful?: boolean;
}

type Identity = Pick<Mention, 'key' | 'name' | 'types'>;

export function resolveNames(passages: FoundName[][]): Mention[][] {
  const meanings = meaningsOf(passages.flat());
  return passages.map((names) =>
    names.flatMap(({ start, end, text, forms, entries }) => {
      const meaning = meanings.get(forms.join(' '));
      // A name that several of the newsroom's entries share is a mention of each.
      const identities = entries.length > 1 ? entries.map(identityOfEntry) : [meaning ?? []].flat();
      return identities.map((identity) => ({ start, end, text, ...identity }));
    }),
  );
}

/** By a name's joined forms. The first meaning that a name is given stays. */
function meaningsOf(names: FoundName[]): Map<string, Identity> {
  const meanings = new Map<string, Identity>();
  const define = (forms: string[], name: FoundName): void => {
    const joined = forms.join(' ');
    if (!meanings.has(joined)) meanings.set(joined, meanings.get(name.forms.join(' ')) ?? identityOf(name));
  };
  const isOwn = ({ type, entries }: FoundName): boolean => type === 'NAME' && entries.length > 0;

  for (const name of names) if (isOwn(name)) define(name.forms, name);
  // A known place stays one if the article names it before any person who shares its name.
  const personWords = new Set<string>();
  for (const name of names) {
    if (name.type === 'PERSON') for (const form of name.forms) personWords.add(form);
    else if (name.entries.length > 0 && !personWords.has(name.forms.join(' '))) define(name.forms, name);
  }
  for (const name of names) {
    const isPerson = name.type === 'PERSON' || name.entries[0]?.types.includes('PERSON');
    if (!isPerson || name.forms.length < 2) continue;
    define(name.forms, name);
    define(name.forms.slice(-1), name);
    define(name.forms.slice(0, 1), name);
  }
  for (const name of names) if (name.entries.length > 0) define(name.forms, name);
  for (const name of names) if (name.type !== 'NAME') define(name.forms, name);
  // "Samplex" for "Samplex Holdings", and «Зразок» for ТОВ «Зразок».
  for (const name of names) {
    if (name.type === 'ORGANIZATION' && name.forms.length > 1) define(name.forms.slice(0, -1), name);
  }
  for (const name of names) if (!name.isDoubtful) define(name.forms, name);
  return meanings;
}

/** The key of a name that is in no gazetteer. */
export function keyOfName(type: string, nameKey: string): string {
  return `${type.toLowerCase()}:${nameKey}`;
}

function identityOf({ entries: [entry], type, forms, text }: FoundName): Identity {
  if (entry) return identityOfEntry(entry);
  return { key: keyOfName(type, forms.join(' ')), name: text.replace(/\s+/g, ' '), types: [type] };
}

function identityOfEntry({ key, names, types }: GazetteerEntry): Identity {
  return { key, name: names[0] ?? key, types };
}
