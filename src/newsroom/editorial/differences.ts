import { diffArrays } from 'diff';
import type { Context } from '../../platform/index.js';
import { sanitizeHtml } from '../../text/html/sanitize.js';
import type { RevisionBody } from './revision.entity.js';
import { requireRevision } from './revisions.js';

/** Words, then lines: a comparison that is too hard in one unit is tried in the next. */
const UNITS = [/\s*\S+|\s+/g, /[^\n]+|\n+/g];
// The work grows with the square of the number of edits, and holds up other requests.
const EFFORT = { maxEditLength: 2000, timeout: 250 };

export interface Change {
  kind: 'KEPT' | 'REMOVED' | 'ADDED';
  text: string;
}

interface Comparison {
  articleId: string;
  from: number;
  to: number;
  of?: 'TEXT' | 'SOURCE' | null;
}

export async function compareRevisions(
  ctx: Context,
  { articleId, from, to, of }: Comparison,
): Promise<{ title: Change[]; body: Change[] }> {
  const before = await requireRevision(ctx, articleId, from);
  const after = await requireRevision(ctx, articleId, to);
  const read = ({ html, markdown }: RevisionBody): string =>
    of === 'SOURCE' ? (markdown ?? html) : sanitizeHtml(html, null).text;
  return {
    title: changesBetween(before.title, after.title),
    body: changesBetween(read(before), read(after)),
  };
}

/** Without what is added they spell `before`, and without what is removed, `after`. */
export function changesBetween(before: string, after: string): Change[] {
  for (const unit of UNITS) {
    const runs = diffArrays<string>(before.match(unit) ?? [], after.match(unit) ?? [], EFFORT);
    if (!runs) continue;
    return runs.map((run) => ({ kind: kindOf(run), text: run.value.join('') }));
  }
  const whole: Change[] = [
    { kind: 'REMOVED', text: before },
    { kind: 'ADDED', text: after },
  ];
  return whole.filter(({ text }) => text !== '');
}

function kindOf(run: { added: boolean; removed: boolean }): Change['kind'] {
  if (run.added) return 'ADDED';
  return run.removed ? 'REMOVED' : 'KEPT';
}
