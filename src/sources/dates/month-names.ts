// Where languages disagree on a word, the feed's own language wins, and then the earlier one here.
import { memoize } from 'es-toolkit/function';
import { Info } from 'luxon';

const LANGUAGES =
  'en uk hi de fr es pt it nl ru pl cs sk sv da nb fi hu ro el tr bg sr hr sl lt lv et ca id ar fa he bn mr ta th'.split(
    ' ',
  );

function fold(word: string): string {
  // Accents and the Devanagari nukta are written or left out at will.
  return word
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f\u093c.]/g, '');
}

const monthsOf = memoize((locale: string): Map<string, number> => {
  const months = new Map<string, number>();
  // With a day beside it, a month takes its genitive form.
  const styles = [
    Info.months('long', { locale }),
    Info.monthsFormat('long', { locale }),
    Info.months('short', { locale }),
  ];
  for (const [index, name] of styles.flatMap((names) => [...names.map(fold).entries()])) {
    months.set(name, index + 1);
    for (const short of [name.slice(0, 3), name.slice(0, 4)]) {
      if (!months.has(short)) months.set(short, index + 1);
    }
  }
  return months;
});

/** The month, from 1, that one of a date's lower-case words names. */
export function findMonth(words: string[], language: string | null): number | undefined {
  const english = monthsOf('en');
  const search = (candidates: string[]): number | undefined => {
    for (const word of candidates) if (english.has(word)) return english.get(word);
    const folded = candidates.filter((word) => word.length >= 2).map(fold);
    if (folded.length === 0) return undefined;
    for (const tried of language ? [language, ...LANGUAGES] : LANGUAGES) {
      const months = monthsOf(tried);
      for (const word of folded) if (months.has(word)) return months.get(word);
    }
    return undefined;
  };
  // A first word may be a weekday that looks like a month: "mar" is Tuesday in Spanish, French and Italian.
  const [first = '', ...others] = words;
  const isFirstSure = english.has(first) && first !== 'mar';
  return isFirstSure ? english.get(first) : (search(others) ?? search([first]));
}
