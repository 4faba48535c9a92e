import type { Parameters } from '../../platform/index.js';
import { hasPhrase, type Condition, type QueryWord } from '../../text/search/parse-query.js';
import type { ExpandedQuery } from './read-query.js';

/** The SQL condition on `search_entries e` for what postings cannot tell: whether words stand together. */
export function phraseCheck({ condition, termsOf }: ExpandedQuery, parameters: Parameters): string {
  function toSql(part: Condition): string {
    if (part.kind === 'phrase') return hasAny(spellingsOf(part.words));
    if (part.kind === 'not') return `not (${toSql(part.part)})`;
    return `(${part.parts.map(toSql).join(part.kind === 'all' ? ' and ' : ' or ')})`;
  }

  // `strpos` skips ahead where `like` looks at every character.
  function hasAny(spellings: string[]): string {
    if (spellings.length === 1) return `strpos(e.stems, ${parameters.add(spellings[0])}) > 0`;
    return `exists (select from unnest(${parameters.add(spellings)}::text[]) as spelling where strpos(e.stems, spelling) > 0)`;
  }

  // Only a phrase's last word can be a prefix.
  function spellingsOf(words: QueryWord[]): string[] {
    const beginning = words.slice(0, -1).map((word) => word.text);
    const endings = words.slice(-1).flatMap(termsOf);
    return endings.map((term) => ` ${[...beginning, term].join(' ')} `);
  }

  return requirementsOf(condition).filter(hasPhrase).map(toSql).join(' and ') || 'true';
}

function requirementsOf(condition: Condition): Condition[] {
  return condition.kind === 'all' ? condition.parts.flatMap(requirementsOf) : [condition];
}
