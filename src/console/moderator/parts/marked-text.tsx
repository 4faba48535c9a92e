import type { ReactNode } from 'react';
import classes from './parts.module.css';

export interface Stretch {
  start: number;
  end: number;
  /** The words that were there when it was measured. */
  text: string;
  hint?: string;
}

/** Marks the stretches, leaving out any that overlap an earlier one or that an edit has moved. */
export function markStretches(text: string, stretches: Stretch[]): ReactNode[] {
  const nodes: ReactNode[] = [];
  let position = 0;
  for (const { start, end, text: words, hint } of stretches.toSorted((a, b) => a.start - b.start)) {
    if (start < position || text.slice(start, end) !== words) continue;
    nodes.push(
      text.slice(position, start),
      <mark key={start} title={hint}>
        {words}
      </mark>,
    );
    position = end;
  }
  return [...nodes, text.slice(position)];
}

export function PlainText({ lang, children }: { lang: string | null; children: ReactNode }): ReactNode {
  return (
    <div className={classes.text} lang={lang ?? undefined} dir="auto">
      {children}
    </div>
  );
}
