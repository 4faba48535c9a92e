// The console speaks English, and writes dates and numbers to match.
export const LOCALE = 'en-GB';

export function formatNumber(value: number, maximumFractionDigits = 1): string {
  return value.toLocaleString(LOCALE, { maximumFractionDigits });
}

/** "1 article", "1,200 articles". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

const LANGUAGES = new Intl.DisplayNames(LOCALE, { type: 'language' });

export function languageName(code: string): string {
  // Intl throws on what is not a code.
  return /^[a-z]{2,3}$/.test(code) ? (LANGUAGES.of(code) ?? code) : code;
}

/** An enum's value in words: SOURCE_FAILING becomes "Source failing". */
export function labelOf(value: string): string {
  return value.charAt(0).toUpperCase() + value.slice(1).toLowerCase().replaceAll('_', ' ');
}
