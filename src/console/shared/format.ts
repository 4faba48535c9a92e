// The console speaks English, and writes dates and numbers to match.
export const LOCALE = 'en-GB';

export function formatNumber(value: number, maximumFractionDigits = 1): string {
  return value.toLocaleString(LOCALE, { maximumFractionDigits });
}

/** "1 article", "1,200 articles". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${formatNumber(count)} ${count === 1 ? one : many}`;
}

/** `amount` is in the currency's minor unit, as the API gives it. */
export function formatMoney({ amount, currency }: { amount: number; currency: string }): string {
  const format = new Intl.NumberFormat(LOCALE, { style: 'currency', currency });
  return format.format(amount / 10 ** (format.resolvedOptions().maximumFractionDigits ?? 2));
}

/** An enum's value in words: SOURCE_FAILING becomes "Source failing". */
export function labelOf(value: string): string {
  return value.charAt(0).toUpperCase() + value.slice(1).toLowerCase().replaceAll('_', ' ');
}
