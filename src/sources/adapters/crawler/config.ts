import { z } from 'zod';
import { articleSelectorsSchema } from '../../pages/article-selectors.js';

export const configSchema = z.strictObject({
  mode: z
    .enum(['two-levels', 'blocks'])
    .default('two-levels')
    .describe('`two-levels` follows teasers to their stories; `blocks` splits pages that hold many stories.'),
  startUrls: z
    .array(z.url({ protocol: /^https?$/ }).max(2000))
    .max(50)
    .default([])
    .describe("More start pages, besides the source's address."),
  keywords: z
    .array(
      z
        .string()
        .max(200)
        .regex(/[\p{L}\p{N}]/u, 'must have a letter or a digit'),
    )
    .max(200)
    .default([])
    .describe('Words or phrases, of which a story must have one in any form. With none, all are kept.'),
  depth: z
    .int()
    .min(0)
    .max(10)
    .default(2)
    .describe('How many links away from a start page stories are looked for.'),
  scope: z
    .enum(['path', 'site', 'subdomains', 'any'])
    .default('site')
    .describe(
      "Where links may lead: below a start page's folder, its host, its subdomains too, or anywhere.",
    ),
  maxPages: z
    .int()
    .min(1)
    .max(10_000)
    .default(500)
    .describe('Pages per run. The next run goes on from there.'),
  sitemaps: z.boolean().default(true).describe("Whether to read the site's sitemaps too."),
  selectors: articleSelectorsSchema.optional().describe('CSS selectors that override extraction.'),
});

export type CrawlerConfig = z.infer<typeof configSchema>;
