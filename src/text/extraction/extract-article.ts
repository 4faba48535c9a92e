import { type Box, measureBoxes } from './boxes.js';
import { markCaptions } from './captions.js';
import { findAuthors, findDates, listNearby } from './byline-and-date.js';
import { findBody } from './find-body.js';
import { findLead, findLeadImage } from './lead.js';
import { prune } from './prune.js';
import { markTeasers } from './teasers.js';
import { chooseTitle, findHeadline } from './title.js';
import { type PageElement, textIn } from './tree.js';
import { writeHtml } from './write-html.js';

interface Clues {
  url: string;
  /** The titles that the page declares, the most trusted first. */
  titles: string[];
  siteNames: string[];
  /** Elements to treat as absent. */
  removed: Set<PageElement>;
  /** Elements known to be the body. They are kept whole, apart from `removed`. */
  body: PageElement[];
}

/** What a page shows of its article. */
export interface ShownArticle {
  title?: string;
  authors: string[];
  /** As written, the likeliest first. */
  dates: string[];
  /** Not yet sanitised. */
  html: string;
  /** The characters in the body, apart from white space. */
  length: number;
  /** Perhaps relative. */
  imageUrl?: string;
}

function writeKnownBody({ body, removed }: Clues): string {
  const written = new Set<PageElement>();
  let html = '';
  for (const element of body) {
    if (written.has(element) || removed.has(element)) continue;
    const boxes = measureBoxes(element, removed);
    for (const box of boxes) written.add(box.element);
    html += `<div>${writeHtml(boxes[0] as Box)}</div>`;
  }
  return html;
}

/** Finds the article in a page. The page is left as it was. */
export function extractArticle(root: PageElement, clues: Clues): ShownArticle {
  const boxes = measureBoxes(root, clues.removed);
  const headline = findHeadline(boxes, clues.titles, clues.siteNames);
  markTeasers(boxes, clues.url);
  const { core, body } = findBody(boxes, headline);
  const parts = [...findLead(boxes, headline, body), body];
  prune(boxes, body, core, headline);
  markCaptions(boxes, body, core);
  const nearby = listNearby(boxes, headline, body);
  return {
    title: chooseTitle(clues.titles, clues.siteNames, textIn(headline?.element)),
    authors: findAuthors(nearby),
    dates: findDates(nearby),
    html: writeKnownBody(clues) || parts.map(writeHtml).join(''),
    length: body.length,
    imageUrl: findLeadImage(boxes, headline, body),
  };
}
