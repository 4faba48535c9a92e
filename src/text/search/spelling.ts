const ALPHABETS = [
  'abcdefghijklmnopqrstuvwxyz',
  'абвгґдеєжзиіїйклмнопрстуфхцчшщюя',
  'अआइईउऊऋएऐओऔकखगघचछजझटठडढणतथदधनपफबभमयरलवशषसह',
];

export function allowedSlips(word: string): number {
  return word.length < 6 ? 1 : 2;
}

/** What the word may have been if the slip is at its first letter, where a look-up by beginning cannot help. */
export function withOtherBeginnings(word: string): string[] {
  const [first, rest] = [word.charAt(0), word.slice(1)];
  const letters = Array.from(ALPHABETS.find((alphabet) => alphabet.includes(first)) ?? '');
  if (letters.length === 0) return [];
  const swapped = rest.charAt(0) + first + rest.slice(1);
  return [rest, swapped, ...letters.flatMap((letter) => [letter + rest, letter + word])];
}

/** Letters added, dropped, changed or swapped with the next. */
export function slipsBetween(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, length) => length);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const changed = (previous[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = isSwap ? (older[j - 2] ?? 0) + 1 : Infinity;
      row.push(Math.min((previous[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1, changed, swapped));
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length] ?? 0;
}
