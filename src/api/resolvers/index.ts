import type { Resolvers } from '../types.generated.js';
import { accountResolvers } from './accounts.js';
import { analysisResolvers } from './analysis.js';
import { archiveResolvers } from './archive.js';
import { articleResolvers } from './articles.js';
import { assignmentResolvers } from './assignments.js';
import { baseResolvers } from './base.js';
import { duplicateResolvers } from './duplicates.js';
import { ontologyResolvers } from './ontology.js';
import { vocabularyResolvers } from './vocabulary.js';
import { categoryResolvers } from './categories.js';
import { commentResolvers } from './comments.js';
import { crawlingResolvers } from './crawling.js';
import { deliveryResolvers } from './delivery.js';
import { digestResolvers } from './digests.js';
import { editorialResolvers } from './editorial.js';
import { entityResolvers } from './entities.js';
import { oversightResolvers } from './oversight.js';
import { reviewResolvers } from './review.js';
import { revisionResolvers } from './revisions.js';
import { exchangeResolvers } from './import-export.js';
import { searchResolvers } from './search.js';
import { statisticsResolvers } from './statistics.js';
import { aggregateResolvers } from './aggregates.js';
import { feedbackResolvers } from './feedback.js';
import { storyResolvers } from './stories.js';
import { federatedSearchResolvers } from './federated-search.js';
import { proxyResolvers } from './proxies.js';
import { sourceRunResolvers } from './source-runs.js';
import { sourceResolvers } from './sources.js';
import { jobResolvers } from './jobs.js';
import { taskResolvers } from './tasks.js';
import { topicResolvers } from './topics.js';
import { mediaResolvers } from './media.js';
import { periodicalResolvers } from './periodicals.js';
import { orderResolvers } from './orders.js';

export const resolvers: Resolvers[] = [
  baseResolvers,
  accountResolvers,
  jobResolvers,
  taskResolvers,
  archiveResolvers,
  articleResolvers,
  federatedSearchResolvers,
  proxyResolvers,
  sourceResolvers,
  sourceRunResolvers,
  crawlingResolvers,
  analysisResolvers,
  duplicateResolvers,
  categoryResolvers,
  vocabularyResolvers,
  exchangeResolvers,
  ontologyResolvers,
  storyResolvers,
  entityResolvers,
  digestResolvers,
  deliveryResolvers,
  assignmentResolvers,
  editorialResolvers,
  revisionResolvers,
  reviewResolvers,
  oversightResolvers,
  searchResolvers,
  topicResolvers,
  commentResolvers,
  statisticsResolvers,
  aggregateResolvers,
  feedbackResolvers,
  mediaResolvers,
  periodicalResolvers,
  orderResolvers,
];
