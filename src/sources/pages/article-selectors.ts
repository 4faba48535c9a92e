import { z } from 'zod';
import { cssSelectorSchema } from './select.js';

/** A source's own say in extraction. Where a selector matches nothing, the usual rules apply. */
export const articleSelectorsSchema = z.strictObject({
  title: cssSelectorSchema.optional().describe('The headline.'),
  body: cssSelectorSchema.optional().describe('The text; every match is kept, in order.'),
  byline: cssSelectorSchema.optional().describe('The authors, one to a match.'),
  date: cssSelectorSchema.optional().describe('The date of publication.'),
  remove: cssSelectorSchema.optional().describe('What to leave out of the text.'),
});

export type ArticleSelectors = z.infer<typeof articleSelectorsSchema>;
