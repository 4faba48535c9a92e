import {
  isRepeat,
  isSameWork,
  likeness,
  likenessOfImported,
  saysLess,
  type SharedKeys,
} from './same-item.js';
import type { Traits } from './traits.js';

/** How many items with one key are compared: a feed may have given the same link to years of them. */
export const MAX_ITEMS_PER_KEY = 200;

export interface KnownSighting extends Traits {
  id: string;
  articleId: string | null;
  /** Whether it is from the supplier that brings the present items. */
  isOwn: boolean;
  /** Whether its article's content comes from another supplier. */
  isSecondary: boolean;
  articleIsPublic: boolean | null;
  /** Of every origin of its article. */
  articleDoiKeys?: string[] | null;
  /** When an import asks: the ids of the imported rows that its article stands for. */
  importedIds?: string[] | null;
}

export interface Delivery {
  isPublic: boolean;
  /** Whether items with different ids are always different, as in an imported file. */
  idsAreExact: boolean;
  /** Of every item in the reply, the unchanged ones too. */
  fingerprints: ReadonlySet<string>;
}

export interface Verdicts<Item> {
  unchanged: Item[];
  repeats: Item[];
  edits: { item: Item; sighting: KnownSighting }[];
  storedElsewhere: { item: Item; articleId: string }[];
  fresh: Item[];
}

type Candidate = Traits & { publication?: { externalId: string | null } };

export const KEYS = ['idKey', 'urlKey', 'doiKey', 'arxivKey', 'titleKey', 'textKey', 'workKey'] as const;
type KeyName = (typeof KEYS)[number];

class KeyIndex<Entry extends Traits> {
  private readonly entries = new Map<string, Entry[]>();

  constructor(entries: Entry[]) {
    for (const entry of entries) this.add(entry);
  }

  add(entry: Entry): void {
    for (const name of KEYS) {
      if (entry[name] === null) continue;
      const list = this.entries.get(name + entry[name]);
      if (list) list.push(entry);
      else this.entries.set(name + entry[name], [entry]);
    }
  }

  count(item: Traits, name: KeyName): number {
    return this.entries.get(name + item[name])?.length ?? 0;
  }

  /** The entries that have any key in common with the item. */
  near(item: Traits): Entry[] {
    if (this.entries.size === 0) return [];
    const lists = KEYS.map((name) => this.entries.get(name + item[name])?.slice(-MAX_ITEMS_PER_KEY) ?? []);
    return [...new Set(lists.flat())];
  }
}

/** Decides, for each item of one reply, whether it is new or which known item it is. Pure. */
export function identify<Item extends Candidate>(
  items: Item[],
  known: KnownSighting[],
  delivery: Delivery,
): Verdicts<Item> {
  const verdicts: Verdicts<Item> = { unchanged: [], repeats: [], edits: [], storedElsewhere: [], fresh: [] };
  const own = known.filter((sighting) => sighting.isOwn);
  const ownFingerprints = new Set(own.map((sighting) => sighting.fingerprint));
  const isStillListed = (sighting: KnownSighting): boolean => delivery.fingerprints.has(sighting.fingerprint);

  // What the reply still lists as it was cannot also have turned into one of its other items.
  const listed = new KeyIndex<Traits>(own.filter(isStillListed));
  const distinct: Item[] = [];
  for (const item of items) {
    const repeats = (other: Traits): boolean =>
      (!delivery.idsAreExact || item.idKey === other.idKey) && isRepeat(item, other);
    if (ownFingerprints.has(item.fingerprint)) verdicts.unchanged.push(item);
    else if (listed.near(item).some(repeats)) verdicts.repeats.push(item);
    else {
      listed.add(item);
      distinct.push(item);
    }
  }

  const earlier = new KeyIndex(own.filter((sighting) => !isStillListed(sighting)));
  const isShared = (item: Item, name: KeyName): boolean =>
    listed.count(item, name) > 1 || earlier.count(item, name) > 1;
  const sharedKeys = (item: Item): SharedKeys => ({
    id: isShared(item, 'idKey'),
    url: isShared(item, 'urlKey'),
  });
  const measure = delivery.idsAreExact ? likenessOfImported : likeness;
  const edited = pairBestFirst(distinct, earlier, (item, sighting) =>
    measure(item, sighting, sharedKeys(item)),
  );

  const others = new KeyIndex(known.filter((sighting) => canStandFor(sighting, delivery)));
  const alreadyListed = new Set(own.map((sighting) => sighting.articleId));
  for (const item of distinct) {
    const sighting = edited.get(item);
    const isLesser = sighting && delivery.idsAreExact && saysLess(item, sighting);
    // A private article that says more than a public row can neither be shown for it nor hide it.
    if (sighting && !(isLesser && delivery.isPublic && sighting.articleIsPublic === false)) {
      if (isLesser) verdicts.unchanged.push(item);
      else verdicts.edits.push({ item, sighting });
      continue;
    }
    const same = others
      .near(item)
      .find(
        (other) =>
          !alreadyListed.has(other.articleId) &&
          mayJoin(item, other) &&
          isSameWork(item, other, sharedKeys(item)),
      );
    if (same?.articleId) {
      alreadyListed.add(same.articleId);
      verdicts.storedElsewhere.push({ item, articleId: same.articleId });
    } else verdicts.fresh.push(item);
  }
  return verdicts;
}

/** One article never stands for two DOIs or two imported rows, even through an origin that has no such id. */
function mayJoin(
  { doiKey, publication }: Candidate,
  { articleDoiKeys, importedIds }: KnownSighting,
): boolean {
  const differs = (own: string | null | undefined, others?: string[] | null): boolean =>
    Boolean(own && others?.some((other) => other !== own));
  return !differs(doiKey, articleDoiKeys) && !differs(publication?.externalId, importedIds);
}

/** A private article cannot stand for a public source's item: one would be hidden, or the other shown. */
function canStandFor(sighting: KnownSighting, delivery: Delivery): boolean {
  return (
    !sighting.isOwn &&
    sighting.articleId !== null &&
    (sighting.articleIsPublic === true || !delivery.isPublic)
  );
}

/** Gives each earlier sighting to at most one item: the one that fits it best. */
function pairBestFirst<Item extends Traits>(
  items: Item[],
  earlier: KeyIndex<KnownSighting>,
  measure: (item: Item, sighting: KnownSighting) => number,
): Map<Item, KnownSighting> {
  const pairs = items
    .flatMap((item) =>
      earlier.near(item).map((sighting) => ({ item, sighting, fit: measure(item, sighting) })),
    )
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  const paired = new Map<Item, KnownSighting>();
  const taken = new Set<KnownSighting>();
  for (const { item, sighting } of pairs) {
    if (paired.has(item) || taken.has(sighting)) continue;
    paired.set(item, sighting);
    taken.add(sighting);
  }
  return paired;
}
