/** How an element shows in plain text. */
export type Spacing = 'inline' | 'cell' | 'line' | 'block';

export interface ElementRule {
  /** `unwrap` keeps the content without the tags; `drop` removes both. */
  action: 'keep' | 'unwrap' | 'drop';
  writtenAs?: string;
  spacing: Spacing;
  isVoid: boolean;
  /** Open elements that this one ends, as a browser would, unless one of `within` was opened later. */
  ends?: { names: string[]; within: string[] };
  /** Outside this element the tags mean nothing. */
  needs?: string;
}

const words = (list: string): string[] => list.split(' ');
const HEADINGS = 'h1 h2 h3 h4 h5 h6';
const VOID = new Set(words('br hr img source wbr'));
const RULES = new Map<string, ElementRule>();

function define(
  names: string,
  action: ElementRule['action'],
  spacing: Spacing,
  more?: Partial<ElementRule>,
): void {
  for (const name of words(names)) RULES.set(name, { action, spacing, isVoid: VOID.has(name), ...more });
}

function ending(names: string, within: string): Pick<ElementRule, 'ends'> {
  return { ends: { names: words(names), within: words(within) } };
}

define(
  'abbr b bdi cite code del dfn em i ins kbd mark q s samp small strong sub sup time u var',
  'keep',
  'inline',
);
define('audio img picture rp rt ruby source video wbr', 'keep', 'inline');
define('a', 'keep', 'inline', ending('a', 'table'));
define('br', 'keep', 'line');
define('blockquote details div dl figcaption figure hr ol p pre summary ul', 'keep', 'block');
define(HEADINGS, 'keep', 'block', ending(HEADINGS, 'table'));
define('li', 'keep', 'line', ending('li', 'ol ul'));
define('dd dt', 'keep', 'line', ending('dd dt', 'dl'));
define('table', 'keep', 'block', ending('table', 'td th'));
define('caption tbody tfoot thead', 'keep', 'line', {
  ...ending('caption tbody td tfoot th thead tr', 'table'),
  needs: 'table',
});
define('tr', 'keep', 'line', { ...ending('caption td th tr', 'table'), needs: 'table' });
define('td th', 'keep', 'cell', { ...ending('caption td th', 'table'), needs: 'table' });
define('address article aside center fieldset footer form header hgroup main nav section', 'keep', 'block', {
  writtenAs: 'div',
});
define('strike', 'keep', 'inline', { writtenAs: 's' });
define('tt', 'keep', 'inline', { writtenAs: 'code' });
define('noscript', 'unwrap', 'inline');
define(
  'annotation button datalist iframe noembed noframes script select style svg template',
  'drop',
  'inline',
);
define('textarea title', 'drop', 'inline');

/** Undefined for any other element: its tags go and its content stays. */
export function findElementRule(name: string): ElementRule | undefined {
  return RULES.get(name);
}
