import type CityTimezones from 'city-timezones';
import { once } from 'es-toolkit/function';
import { loadLater } from '../load-later.js';
import { Gazetteer, nameKey } from './gazetteer.js';
import type { BuiltInType, GazetteerEntry } from './mention.js';
import { EVENTS, ORGANIZATIONS, OTHER_COUNTRY_NAMES, PLACES } from './words/places.js';

const cities = loadLater<typeof CityTimezones>('city-timezones');

const SMALLEST_CITY = 50_000;
/** Where states and provinces are named in English-language news without their country. */
const FEDERATIONS = ['US', 'CA', 'AU', 'IN', 'GB', 'DE'];

/** The `likely` names are places only where nothing says otherwise: many are surnames or everyday words too. */
export const builtInGazetteers = once(() => ({
  certain: new Gazetteer(builtInEntries()),
  likely: new Gazetteer(smallerPlaces()),
}));

const byKey = once(() => new Map(builtInEntries().map((entry) => [entry.key, entry])));
const byName = once(() => {
  const named = builtInEntries().flatMap((entry) =>
    entry.names.map((name) => [nameKey(name), entry] as const),
  );
  return new Map(named.toReversed());
});

export function builtInEntry(key: string): GazetteerEntry | undefined {
  return byKey().get(key);
}

/** In any language, inflection or letter case. */
export function builtInEntryNamed(name: string): GazetteerEntry | undefined {
  return byName().get(nameKey(name));
}

/** Countries, major cities and a few bodies and events, each with its names in the three languages. */
function builtInEntries(): GazetteerEntry[] {
  return [
    ...countries(),
    ...entriesOf(PLACES, 'PLACE'),
    ...entriesOf(ORGANIZATIONS, 'ORGANIZATION'),
    ...entriesOf(EVENTS, 'EVENT'),
  ];
}

function entryOf(names: string[], type: BuiltInType): GazetteerEntry {
  return { key: `${type}:${names[0]}`.toLowerCase(), names, types: [type] };
}

function entriesOf(list: string, type: BuiltInType): GazetteerEntry[] {
  return list.split(';').map((line) => entryOf(line.trim().split('|'), type));
}

function countries(): GazetteerEntry[] {
  const languages = ['en', 'uk', 'hi'].map((locale) => new Intl.DisplayNames(locale, { type: 'region' }));
  const codes = new Set(['HK', 'PS', ...cities().cityMapping.map((city) => String(city.iso2))]);
  return [...codes]
    .filter((code) => /^[A-Z]{2}$/.test(code))
    .map((code) => {
      const names = languages.map((language) => language.of(code) ?? code);
      return entryOf([...names, ...(OTHER_COUNTRY_NAMES[code]?.split('|') ?? [])], 'PLACE');
    });
}

function smallerPlaces(): GazetteerEntry[] {
  const names = new Set<string>();
  for (const { city_ascii: city, pop, iso2, province } of cities().cityMapping) {
    if (pop >= SMALLEST_CITY) names.add(city);
    if (province && FEDERATIONS.includes(iso2)) names.add(province);
  }
  return [...names].map((name) => entryOf([name], 'PLACE'));
}
