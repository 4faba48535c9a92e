import { defineAdapter, type ParsedDocument, type ReadDocument, type Visit } from '../../adapter.js';
import type { WebDocument } from '../../connection.js';
import { readMetadata } from '../../pages/metadata.js';
import { readPage } from '../../pages/page.js';
import { readArticleIn } from '../../pages/read-article.js';
import { isStory } from '../../../text/listing/survey.js';
import { configSchema, type CrawlerConfig } from './config.js';
import { Crawl, documentAt } from './crawl.js';
import { storyTeasers } from './read-links.js';
import { surveyLinks } from './site.js';

const STORIES_IN_PREVIEW = 3;

async function* read(visit: Visit<CrawlerConfig>): AsyncIterable<ReadDocument> {
  const documents = new Crawl(visit).run();
  if (!visit.isPreview) return yield* documents;

  // A preview shows one reply, so the first few stories are put into one.
  const sample: ParsedDocument = { items: [] };
  for await (const { parsed } of documents) {
    sample.title ??= parsed?.title;
    sample.items = sample.items.concat(parsed?.items ?? []);
    if (sample.items.length >= STORIES_IN_PREVIEW) break;
  }
  yield documentAt(visit.url, sample);
}

/** A page on its own: a story gives its article, and any other page its teasers. */
function parse(document: WebDocument): ParsedDocument {
  const page = readPage(document);
  const { survey } = surveyLinks(page, () => true);
  const { titles, date } = readMetadata(page);
  const isFrontPage = /^https?:\/\/[^/]+\/?$/.test(page.url) && survey.teasers.length > 0;
  if (!isFrontPage && isStory(survey, Boolean(date))) {
    const article = readArticleIn(page);
    return { title: article.title, items: [article] };
  }
  const items = storyTeasers(survey).map(({ headline, url, brief, imageUrl }) => {
    return { title: headline, url, text: brief, imageUrl };
  });
  return { title: titles[0], items };
}

export const crawlerAdapter = defineAdapter({
  name: 'crawler',
  description: 'A site without a feed: follows the teasers on its front and section pages to their stories.',
  configSchema,
  source: { read },
  parser: { parse },
});
