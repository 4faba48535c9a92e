import { addWeight, heaviest, toUnit } from '../../math/weights.js';
import type { Signature, WordCodes } from '../copies/word-codes.js';
import type { DocumentFrequencies } from '../keywords/rank-keywords.js';
import { TERMS_PER_ARTICLE, type StoryTerms, type TermWeights } from './story-terms.js';

/** What is known of one report, or of a story: the sums of its reports' weights, each report scaled to length 1. */
export interface Profile extends StoryTerms {
  reports: number;
  /** From near 0 for headlines to 1 for full articles, averaged over the reports. */
  fullness: number;
  /** The reports' mean time, in days. */
  day: number;
  /** The first words of the first report. */
  opening: WordCodes;
}

export const OPENING_WORDS = 80;
const TERMS_PER_STORY = 100;
const NAMES_PER_STORY = 50;
/** In a young store, the words of the one event that it holds must not look common. */
const IMAGINED_ARTICLES = 30;
/** The store does not count numbers, so they get this share of its articles. */
const SHARE_OF_UNCOUNTED_TERM = 0.02;
const DAY_MS = 86_400_000;

export function profileOfReport(
  report: StoryTerms & Signature & { listedAt: Date },
  store: DocumentFrequencies,
): Profile {
  const rarityOf = (term: number): number => {
    const articles = Math.min(store.byTerm.get(term) || store.total * SHARE_OF_UNCOUNTED_TERM, store.total);
    return Math.log((store.total + IMAGINED_ARTICLES) / (articles + 1));
  };
  const terms = toUnit(report.terms, (term, weight) => weight * rarityOf(term));
  return {
    terms,
    names: new Map([...terms].filter(([term]) => report.names.has(term))),
    reports: 1,
    fullness: terms.size / TERMS_PER_ARTICLE,
    day: report.listedAt.getTime() / DAY_MS,
    opening: Int32Array.from([...report.title, ...report.body].slice(0, OPENING_WORDS)),
  };
}

export function combineProfiles(main: Profile, added: Profile): Profile {
  const reports = main.reports + added.reports;
  const mean = (one: number, other: number): number => (one * main.reports + other * added.reports) / reports;
  return {
    terms: sumOf(main.terms, added.terms, TERMS_PER_STORY),
    names: sumOf(main.names, added.names, NAMES_PER_STORY),
    reports,
    fullness: mean(main.fullness, added.fullness),
    day: mean(main.day, added.day),
    opening: main.opening,
  };
}

function sumOf(one: TermWeights, other: TermWeights, most: number): TermWeights {
  const sum = new Map(one);
  for (const [term, weight] of other) addWeight(sum, term, weight);
  return sum.size > most ? heaviest(sum, most) : sum;
}
