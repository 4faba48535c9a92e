// The stemmers on npm part the cases of everyday nouns: енергія and енергії, Київ and Києва.

const ENDINGS = new Set(
  `а е є и і ї й о у ь ю я ам ах ем ею єм єю ей ий им их ів ій ім іх їв ої ом ою ям ях
   ами еві єві ими іми ові ого ому ями
   ати ити іти яти ала али ало ила или ило ать ить ять ють уть ає яє ають яють
   увати ував увала ували увало ує ують`.split(/\s+/),
);
const LONGEST_ENDING = 5;
const SHORTEST_STEM = 3;

/** Strips one ending, then levels the sounds that alternate between a word's forms. */
export function stemUkrainian(word: string): string {
  let stem = withoutEnding(word.replace(/(?<=.{3}[ьивйаое])с[яь]$/, ''));
  stem = stem.replace(/(?<=.{3})[іиь']$/, ''); // енергі-я, енерг-ій
  stem = stem.replace(/(?<=.{3})[оеє]в$/, ''); // Харков-а, Харк-ів
  stem = stem.replace(/ї(?=в$)/, 'є'); // Київ, Києв-а
  stem = stem.replace(/і(?=[^аеєиіїоуюя]$|ст$)/, 'о'); // шкіл, школ-а; якість, якост-і
  stem = stem.replace(/ц$/, 'к').replace(/(?<=.{4})з$/, 'г'); // економіц-і, допомоз-і
  return stem.replace(/(?<=.{3})[ое]к$/, 'к'); // ринок, ринк-у
}

function withoutEnding(word: string): string {
  for (let length = Math.min(LONGEST_ENDING, word.length - SHORTEST_STEM); length > 0; length--) {
    if (ENDINGS.has(word.slice(-length))) return word.slice(0, -length);
  }
  return word;
}
