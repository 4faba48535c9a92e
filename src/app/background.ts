// Everything that happens in the background: which event starts which job, and what runs by the clock.
import {
  adminLeft,
  deleteExpiredSessions,
  deleteExpiredTokens,
  mailPasswordReset,
  mailVerification,
  passwordResetRequested,
  registrationRequested,
} from '../accounts/index.js';
import type { Services } from '../api/context.js';
import {
  textsAnalysed,
  cleanStoredImages,
  expungeOrphanedMedia,
  imageCleaningDue,
} from '../articles/index.js';
import { commentHeld } from '../audience/comments/index.js';
import * as delivery from '../audience/delivery/index.js';
import {
  checkDueOrders,
  mailOrder,
  orderPaid,
  orderPlaced,
  recheckCheckouts,
  refuseIfOrdered,
} from '../audience/orders/index.js';
import {
  sweepSearchIndex,
  articlesArrived,
  articlesWaiting,
  categoryDeleted,
  continuePass,
  passDue,
  queueWaitingArticles,
  runPipeline,
  withdrawArrival,
  forgetOldArrivals,
  categoryLabelsChanged,
  learnCategories,
} from '../pipeline/index.js';
import { maintainLatentSpace } from '../discovery/search/index.js';
import { recomputeRating } from '../audience/ratings/index.js';
import { forgetOldReadings, forgetOldSearches, forgetPastVisitors } from '../audience/statistics/index.js';
import { refreshSuggestions } from '../audience/suggested-digests/index.js';
import { votesOrViewsChanged } from '../audience/votes/index.js';
import { learnTopic, steerCrawlers, topicChanged, topicLearnt } from '../discovery/topics/index.js';
import {
  assignmentsChanged,
  assignmentsOffered,
  distributeIfAutomatic,
  reviewAssignments,
  workloadChanged,
} from '../newsroom/assignments/index.js';
import { digestMade, digestsChanged, refuseIfPlanned, runDueDigestPlans } from '../newsroom/digests/index.js';
import {
  articlePublished,
  articleUnpublished,
  forgetOldUploads,
  publishDueArticles,
  remeasureEdited,
  statusChanged,
  uniquenessChanged,
} from '../newsroom/editorial/index.js';
import { fileUploaded, forgetAbandonedUploads, importUpload } from '../import-export/index.js';
import {
  expungeOldArticles,
  gatherDueSource,
  imagesWanted,
  keepImages,
  keepMissingImages,
  queueDueSources,
  resumeCrawls,
  sourceDue,
  sourceFailing,
  sourceRecovered,
} from '../intake/index.js';
import {
  deletingPeriodical,
  illustratePeriodical,
  periodicalMade,
  runDuePeriodicalPlans,
} from '../newsroom/periodicals/index.js';
import { auditScheduled } from '../operations/index.js';
import {
  actedOnSchedule,
  deliveriesDue,
  forgetOldAttempts,
  forgetOldSeenVersions,
  forgetOldTasks,
  retryDeliveries,
  sendNotices,
  type Context,
} from '../platform/index.js';
import { forgetGivenUpJobs, on, within, type Job, type Reaction } from '../platform/queue/jobs.js';
import { recoverFromFastClock } from './recover-from-fast-clock.js';
import { forgetOldHostTurns } from './shared-host-gate.js';

export type AppContext = Context & Services;

const CALLS_OUT = { callsOut: true };

/** `runJobsNow` runs an event's jobs in this order; the queue runs them in any. */
export const jobs: Job<AppContext>[] = [
  on(registrationRequested, 'mail verification', mailVerification),
  on(passwordResetRequested, 'mail password reset', mailPasswordReset),
  on(sourceDue, 'gather source', gatherDueSource, CALLS_OUT),
  on(fileUploaded, 'import upload', importUpload),
  on(articlesWaiting, 'run pipeline', (ctx) => runPipeline(ctx)),
  on(passDue, 'catch up', continuePass),
  on(categoryLabelsChanged, 'learn categories', learnCategories),
  on(topicChanged, 'learn topic', learnTopic),
  on(topicLearnt, 'steer crawlers', steerCrawlers),
  on(textsAnalysed, 'keep images', keepImages, CALLS_OUT),
  on(imagesWanted, 'catch up on images', keepMissingImages, CALLS_OUT),
  on(imageCleaningDue, 'clean stored images', cleanStoredImages),
  on(periodicalMade, 'illustrate periodical', illustratePeriodical, CALLS_OUT),
  on(textsAnalysed, 'measure edited articles', remeasureEdited),
  on(digestsChanged, 'distribute digests', distributeIfAutomatic),
  on(workloadChanged, 'fill freed room', distributeIfAutomatic),
  on(orderPaid, 'mail order', mailOrder),
  on(articlePublished, 'rate published author', recomputeRating),
  on(articleUnpublished, 'rate unpublished author', recomputeRating),
  on(uniquenessChanged, 'rate edited author', recomputeRating),
  on(votesOrViewsChanged, 'rate noticed author', recomputeRating),
  on(deliveriesDue('NOTICE'), 'send notices', sendNotices, CALLS_OUT),
  on(delivery.subscriptionsDue, 'run subscriptions', delivery.runDueSubscriptions),
  on(deliveriesDue('SUBSCRIPTION'), 'send subscription mail', delivery.sendSubscriptionMail, CALLS_OUT),
  on(deliveriesDue('DIGEST'), 'send digest mail', delivery.sendDigestMail, CALLS_OUT),
  on(deliveriesDue('WEBHOOK'), 'call webhooks', delivery.callWebhooks, CALLS_OUT),
];

/** These run inside the transaction that emits the event. */
export const reactions: Reaction[] = [
  within(actedOnSchedule, auditScheduled),
  within(articlesArrived, delivery.announceArrivals),
  within(categoryDeleted, refuseIfPlanned),
  within(adminLeft, delivery.disableWebhooksOf),
  within(articlePublished, delivery.announcing('ARTICLE_PUBLISHED')),
  within(articleUnpublished, delivery.announcing('ARTICLE_UNPUBLISHED')),
  within(articleUnpublished, withdrawArrival),
  within(articleUnpublished, recheckCheckouts),
  within(statusChanged, delivery.announcing('ARTICLE_STATUS_CHANGED')),
  within(sourceFailing, delivery.announcing('SOURCE_FAILING')),
  within(sourceRecovered, delivery.announcing('SOURCE_RECOVERED')),
  within(digestMade, delivery.announcing('DIGEST_MADE')),
  within(assignmentsOffered, delivery.announcing('ASSIGNMENT_OFFERED')),
  within(assignmentsChanged, delivery.announcing('ASSIGNMENT_CHANGED')),
  within(periodicalMade, delivery.announcing('PERIODICAL_MADE')),
  within(deletingPeriodical, refuseIfOrdered),
  within(commentHeld, delivery.announcing('COMMENT_HELD')),
  within(orderPlaced, delivery.announcing('ORDER_PLACED')),
  within(orderPaid, delivery.announcing('ORDER_PAID')),
];

/** Every server runs these, so each claims its work in the database. */
export const timers: { cron: string; run: (ctx: AppContext) => Promise<unknown> }[] = [
  { cron: '* * * * * *', run: queueDueSources },
  { cron: '* * * * * *', run: queueWaitingArticles },
  { cron: '*/3 * * * * *', run: resumeCrawls },
  { cron: '*/5 * * * * *', run: recoverFromFastClock },
  { cron: '*/30 * * * * *', run: forgetGivenUpJobs },
  { cron: '13 * * * *', run: forgetOldAttempts },
  { cron: '19 3 * * *', run: forgetOldHostTurns },
  { cron: '17 * * * *', run: deleteExpiredSessions },
  { cron: '19 * * * *', run: deleteExpiredTokens },
  { cron: '21 3 * * *', run: forgetOldSeenVersions },
  { cron: '23 3 * * *', run: forgetOldTasks },
  { cron: '29 3 * * *', run: forgetAbandonedUploads },
  { cron: '41 * * * *', run: sweepSearchIndex },
  { cron: '*/20 * * * * *', run: maintainLatentSpace },
  { cron: '* * * * *', run: runDueDigestPlans },
  { cron: '* * * * *', run: reviewAssignments },
  { cron: '*/5 * * * * *', run: publishDueArticles },
  { cron: '*/5 * * * * *', run: checkDueOrders },
  { cron: '31 3 * * *', run: forgetOldUploads },
  { cron: '5 * * * *', run: forgetPastVisitors },
  { cron: '47 3 * * *', run: forgetOldReadings },
  { cron: '49 3 * * *', run: forgetOldSearches },
  { cron: '*/10 * * * *', run: refreshSuggestions },
  { cron: '* * * * *', run: runDuePeriodicalPlans },
  { cron: '23 * * * *', run: expungeOldArticles },
  { cron: '33 * * * *', run: expungeOrphanedMedia },
  { cron: '*/10 * * * * *', run: retryDeliveries },
  { cron: '37 3 * * *', run: delivery.forgetOldDeliveries },
  { cron: '* * * * *', run: delivery.runDueSubscriptions },
  { cron: '43 3 * * *', run: forgetOldArrivals },
];
