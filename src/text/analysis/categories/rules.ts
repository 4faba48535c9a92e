import { findPhrases, indexPhrases } from '../../language/index.js';
import { spellingOf, type Passage } from '../passage.js';
import { cachedByStamp, type Stamped } from '../stamped.js';

export interface Rules extends Stamped {
  categories: { id: string; rules: string[] }[];
}

export interface RuleMatches {
  count: number;
  /** As the article spells them. */
  terms: Set<string>;
}

const TITLE_WEIGHT = 3;

const indexRules = cachedByStamp(({ categories }: Rules) =>
  indexPhrases(categories.flatMap(({ id, rules }) => rules.map((rule) => [rule, id] as const))),
);

/** By category, the rules that occur within one sentence. */
export function matchRules(rules: Rules, title: Passage, body: Passage): Map<string, RuleMatches> {
  const index = indexRules(rules);
  const byCategory = new Map<string, RuleMatches>();
  for (const passage of [title, body]) {
    for (const { value, words } of passage.sentences.flatMap(({ tokens }) => findPhrases(index, tokens))) {
      const matches = byCategory.get(value) ?? { count: 0, terms: new Set() };
      matches.count += passage === title ? TITLE_WEIGHT : 1;
      matches.terms.add(spellingOf(passage, words));
      byCategory.set(value, matches);
    }
  }
  return byCategory;
}
