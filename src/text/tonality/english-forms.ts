const INFLECTIONS = ['s', 'ed', 'ing'];
/** These keep a word's tone: harshly, harshness, achievement, rejection, polluter. */
const DERIVATIONS = ['ly', 'ness', 'ment', 'ments', 'ion', 'ions', 'ation', 'ations', 'er', 'ers', 'est'];

/** A word with its regular endings. Some of the results are no words, and so never match. */
export function inflectionsOf(word: string): string[] {
  return withEndings(word, INFLECTIONS);
}

/** A stem will not do for tone, as Porter's rules join "willing" with "will" and "generous" with "general". */
export function relativesOf(word: string): string[] {
  return withEndings(word, [...INFLECTIONS, ...DERIVATIONS]);
}

function withEndings(word: string, endings: string[]): string[] {
  return [word, ...endings.flatMap((ending) => join(word, ending))];
}

function join(word: string, ending: string): string[] {
  if (/[^aeiou]y$/.test(word) && ending !== 'ing') {
    return [`${word.slice(0, -1)}i${ending === 's' ? 'es' : ending}`];
  }
  if (ending === 's') return [/(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word}s`];
  if (ending === 'ly' && word.endsWith('le')) return [`${word.slice(0, -1)}y`];
  if (!/^[aei]/.test(ending)) return [word + ending];
  if (word.endsWith('e')) return [word.slice(0, -1) + ending];
  if (!/[^aeiou][aeiou][^aeiouwxy]$/.test(word)) return [word + ending];
  // One syllable always doubles its last letter; in a longer word that depends on the stress.
  const doubled = word + word.slice(-1) + ending;
  return /^[^aeiou]*[aeiou].$/.test(word) ? [doubled] : [doubled, word + ending];
}
