// Invented articles with the word statistics of real ones. The same seed gives the same corpus.

const SYLLABLES = 'ba de fi go ku la me ni po ru sa te vi wo zu kra ple sto mir nol'.split(' ');
const FUNCTION_WORDS = 'the of and to in a that for on with was at by from'.split(' ');
const VOCABULARY_SIZE = 50_000;

/** A linear congruential generator of numbers in [0, 1). */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed + 1, 0x9e3779b1) >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The word of this frequency rank: 1 is the most common. */
export function wordOfRank(rank: number): string {
  let word = '';
  for (let rest = rank + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[rest % SYLLABLES.length];
  }
  return `${word}n`;
}

export function sentence(random: () => number, length: number): string {
  const words = Array.from({ length }, () => {
    if (random() < 0.4) return FUNCTION_WORDS[Math.floor(random() * FUNCTION_WORDS.length)];
    // Zipf's law: a rank's logarithm is uniform.
    return wordOfRank(Math.floor(VOCABULARY_SIZE ** random()));
  }).join(' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** HTML with one link in each paragraph of 50 words. */
export function paragraphs(random: () => number, words: number, href: string): string {
  return Array.from({ length: Math.ceil(words / 50) }, () => {
    const linked = `<a href="${href}">${sentence(random, 4)}</a>`;
    return `<p>${sentence(random, 18)}. ${linked} ${sentence(random, 12).toLowerCase()}. ${sentence(random, 16)}.</p>`;
  }).join('');
}

function item(feed: number, position: number, words: number): string {
  const random = seededRandom(feed * 1000 + position);
  const link = `https://desk${feed}.example.org/stories/${position}`;
  const body = paragraphs(random, words, `/topics/${position}`);
  const date = new Date(Date.UTC(2026, 0, 1) + Math.floor(random() * 300 * 86_400_000));
  return `<item><title>${sentence(random, 9)}</title><link>${link}</link><guid>${link}</guid>
    <pubDate>${date.toUTCString()}</pubDate><dc:creator>Desk ${feed}</dc:creator>
    <description><![CDATA[${body}]]></description></item>`;
}

export function feedXml(feed: number, items: number, words: number): string {
  const entries = Array.from({ length: items }, (_, position) => item(feed, position, words));
  return `<?xml version="1.0" encoding="UTF-8"?>
    <rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel>
    <title>Desk ${feed}</title><link>https://desk${feed}.example.org/</link>${entries.join('')}</channel></rss>`;
}
