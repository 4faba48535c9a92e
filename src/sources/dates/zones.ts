import { DateTime } from 'luxon';

// Hours east of UTC. An abbreviation with several meanings has the one most common in feeds.
const NAMES_BY_OFFSET: [hours: number, names: string][] = [
  [-10, 'hst'],
  [-9, 'akst'],
  [-8, 'pst akdt'],
  [-7, 'mst pdt'],
  [-6, 'cst mdt'],
  [-5, 'est cdt cot pet'],
  [-4, 'ast edt clt vet'],
  [-3.5, 'nst'],
  [-3, 'adt art brt clst uyt'],
  [-2.5, 'ndt'],
  [-2, 'brst'],
  [1, 'bst cet met mez wat west'],
  [2, 'cat cest eet mest mesz sast'],
  [3, 'eat eest idt msk trt'],
  [3.5, 'irst'],
  [4, 'gst msd'],
  [5, 'pkt'],
  [5.5, 'ist'],
  [5.75, 'npt'],
  [7, 'ict wib'],
  [8, 'awst hkt myt pht sgt wita'],
  [9, 'jst kst wit'],
  [9.5, 'acst'],
  [10, 'aest'],
  [10.5, 'acdt'],
  [11, 'aedt'],
  [12, 'nzst'],
  [13, 'nzdt'],
];
const OFFSETS = new Map(
  NAMES_BY_OFFSET.flatMap(([hours, names]) => names.split(' ').map((name) => [name, hours])),
);
const LOCAL_MEANINGS: [name: string, locale: RegExp, hours: number][] = [
  ['ist', /^(?:ga|en[-_]ie)\b/i, 1],
  ['ist', /^(?:he|iw|en[-_]il)\b/i, 2],
  ['cst', /^zh/i, 8],
  ['bst', /^bn/i, 6],
  ['ast', /^ar/i, 3],
];
// These follow daylight saving time.
const REGIONS = new Map([
  ['at', 'America/Halifax'],
  ['et', 'America/New_York'],
  ['ct', 'America/Chicago'],
  ['mt', 'America/Denver'],
  ['pt', 'America/Los_Angeles'],
]);
const NUMERIC = /^\s*(?:[a-z]{1,4} ?)?([+-]) ?(\d\d?):?(\d\d)?(?!\d)/;
const NAMED = /^[\s([]*([a-z_/]+)/;

/** The zone at the start of lower-case `text`, as minutes east of UTC or as a name, and the text left over. */
export function readZone(text: string): { name?: string; minutes?: number; rest: string } {
  const numeric = NUMERIC.exec(text);
  if (numeric) {
    const minutes = Number(numeric[2]) * 60 + Number(numeric[3] ?? 0);
    return { minutes: numeric[1] === '-' ? -minutes : minutes, rest: text.slice(numeric[0].length) };
  }
  return { name: NAMED.exec(text)?.[1], rest: text };
}

/** Minutes east of UTC in a named zone when its clocks show `clock`. An unknown name counts as UTC. */
export function findZoneOffset(name: string, clock: number, locale: string): number {
  const local = LOCAL_MEANINGS.find((meaning) => meaning[0] === name && meaning[1].test(locale));
  const hours = local?.[2] ?? OFFSETS.get(name);
  if (hours !== undefined) return hours * 60;
  const region = name.includes('/') ? name : REGIONS.get(name);
  if (!region) return 0;
  return DateTime.fromMillis(clock, { zone: 'utc' }).setZone(region, { keepLocalTime: true }).offset || 0;
}
