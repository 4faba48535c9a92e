import { z } from 'zod';
import { checkInput, mapPaced, type Context } from '../../platform/index.js';
import { summarize } from '../../text/analysis/index.js';

const lengthSchema = z.object({ words: z.int().min(1).max(1000) });
// A client waits for this, and a summary draws on the first sentences only.
const MAX_CHARACTERS = 20_000;
export const MAX_TEXTS = 50;

/** A summary for each request, with pauses between them. */
export function summariesOf(
  _ctx: Context,
  requests: readonly { texts: string[]; words: number }[],
): Promise<string[]> {
  return mapPaced(requests, ({ texts, words }) => summaryOf(texts, words));
}

/** One summary of the texts, the most important first, to a length that a client chose. */
export function summaryOf(texts: string[], words: number): string {
  checkInput(lengthSchema, { words });
  const used = texts.slice(0, MAX_TEXTS);
  const share = Math.floor(MAX_CHARACTERS / used.length);
  return summarize(
    used.map((text) => text.slice(0, share)),
    words,
  );
}
