// Everything that happens in the background: which event starts which job, and what runs by the clock.
import { deleteExpiredSessions } from '../accounts/index.js';
import type { Services } from '../api/context.js';
import { articlesChanged } from '../articles/index.js';
import { indexArticles, sweepSearchIndex } from '../audience/search/index.js';
import { analyseArticles, categoryRulesChanged, recategoriseArticles } from '../newsroom/analysis/index.js';
import { gatherDueSource, queueDueSources, sourceDue } from '../newsroom/gathering/index.js';
import type { Context } from '../platform/index.js';
import { on, type Job } from '../platform/queue/jobs.js';

export type AppContext = Context & Services;

/** `runJobsNow` runs an event's jobs in this order; the queue runs them in any. */
export const jobs: Job<AppContext>[] = [
  on(sourceDue, 'gather source', gatherDueSource),
  on(articlesChanged, 'analyse-articles', analyseArticles),
  on(categoryRulesChanged, 'recategorise-articles', recategoriseArticles),
  on(articlesChanged, 'index articles', indexArticles),
];

/** Every server runs these, so each claims its work in the database. */
export const timers: { cron: string; run: (ctx: AppContext) => Promise<unknown> }[] = [
  { cron: '* * * * * *', run: queueDueSources },
  { cron: '17 * * * *', run: deleteExpiredSessions },
  { cron: '41 * * * *', run: sweepSearchIndex },
];
