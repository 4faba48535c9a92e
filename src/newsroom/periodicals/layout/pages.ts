import { DateTime } from 'luxon';
import { imagesOf } from '../../../articles/index.js';
import { toSingleLine } from '../../../text/html/characters.js';
import { escapeHtml } from '../../../text/html/escape.js';
import { imagesIn } from '../../../text/html/references.js';
import type { SiteFront } from '../front-pages.js';
import type { Story } from '../stories.js';
import { writeBody } from './body.js';
import { MIN_PICTURE_WIDTH, toStrictAddress, type Edition, type Section } from './edition.js';

/** The lead story is the first of these many that has a picture. */
const LEAD_CANDIDATES = 5;
const LINKS_UNDER_TEASER = 3;
const DATE_FORMATS = { YEAR: { year: 'numeric' }, MONTH: { year: 'numeric', month: 'long' } } as const;

export const asText = (text: string): string => escapeHtml(toSingleLine(text));

export function linkTo(edition: Edition, story: Story, text = story.title): string {
  return `<a href="${edition.pathOf(story)}">${asText(text)}</a>`;
}

function languageAttributes(language: string | null): string {
  const tag = language && /^[a-z]{2,3}$/.test(language) ? language : 'und';
  return `lang="${tag}" xml:lang="${tag}"`;
}

export function page(edition: Edition, title: string, body: string, language = edition.language): string {
  const isEpub = edition.format === 'epub';
  const namespaces = ' xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"';
  const forBrowsers = `<meta name="viewport" content="width=device-width, initial-scale=1"/>
<meta name="referrer" content="no-referrer"/>
<link rel="icon" href="data:,"/>`;
  return `<!DOCTYPE html>
<html${isEpub ? namespaces : ''} ${languageAttributes(language)}>
<head>
<meta charset="utf-8"/>
${isEpub ? '' : forBrowsers}
<title>${asText(title)}</title>
<link rel="stylesheet" href="style.css"/>
</head>
<body>
${body}
</body>
</html>
`;
}

export function dateOfIssue({ issue, language }: Edition): string {
  return DateTime.fromISO(issue.date).toLocaleString(DateTime.DATE_HUGE, { locale: localeOf(language) });
}

function localeOf(language: string): string {
  return language === 'en' ? 'en-GB' : language;
}

function creditsOf(edition: Edition, story: Story): string {
  const { publishedAt, datePrecision } = story;
  // A date with no time is stored as midnight in UTC, and would slip to the day before further west.
  const zone = datePrecision === null || datePrecision === 'TIME' ? edition.issue.timeZone : 'UTC';
  const format =
    datePrecision === 'YEAR' || datePrecision === 'MONTH' ? DATE_FORMATS[datePrecision] : DateTime.DATE_FULL;
  const date =
    publishedAt &&
    DateTime.fromJSDate(publishedAt, { zone }).toLocaleString(format, { locale: localeOf(edition.language) });
  const credits = [story.byline, story.sourceName, date].filter((credit) => credit !== null);
  return `<p class="credits">${[...new Set(credits)].map(asText).join(' · ')}</p>`;
}

function pictureOf(edition: Edition, story: Story): { url: string; alt: string } | undefined {
  return imagesOf(story).find(({ url }) => (edition.images.get(url)?.width ?? 0) >= MIN_PICTURE_WIDTH);
}

/** The items of a list of "see also" links. Those that need the network are marked. */
function relatedItems(edition: Edition, story: Story, where: 'anywhere' | 'in the issue'): string[] {
  const items = new Map<string, string>();
  for (const { url, title } of story.related) {
    const target = edition.targetOf(url);
    if (!target || !title || target === edition.pathOf(story) || items.has(target)) continue;
    const isOnWeb = URL.canParse(target);
    if (isOnWeb && where === 'in the issue') continue;
    items.set(
      target,
      `<li><a${isOnWeb ? ' class="web"' : ''} href="${escapeHtml(target)}">${asText(title)}</a></li>`,
    );
  }
  return [...items.values()];
}

function seeAlso(edition: Edition, story: Story): string {
  const items = relatedItems(edition, story, 'anywhere');
  if (items.length === 0) return '';
  return `<aside class="see-also"><h2 class="kicker" ${languageAttributes(edition.language)}>${edition.words.seeAlso}</h2>
<ul>${items.join('\n')}</ul></aside>`;
}

function teaser(edition: Edition, story: Story, kind: 'lead' | 'teaser'): string {
  const picture = pictureOf(edition, story);
  const related = relatedItems(edition, story, 'in the issue').slice(0, LINKS_UNDER_TEASER).join('');
  const heading = kind === 'lead' ? 'h2' : 'h3';
  return `<article class="${kind}" ${languageAttributes(story.language)} dir="auto">
${picture ? `<div class="picture">${edition.imageTag(picture.url, picture.alt)}</div>` : ''}
<div class="words">${kind === 'lead' && story.section ? `<p class="kicker">${asText(story.section)}</p>` : ''}
<${heading}>${linkTo(edition, story)}</${heading}>
<p class="brief">${asText(story.brief)}</p>${creditsOf(edition, story)}
${related && `<ul class="related">${related}</ul>`}</div>
</article>`;
}

/** For the lead story in its section: the reader has just seen the rest. */
function headline(edition: Edition, story: Story): string {
  return `<article class="teaser" ${languageAttributes(story.language)} dir="auto">
<h3>${linkTo(edition, story)}</h3>${creditsOf(edition, story)}</article>`;
}

/** A site's own front page, as far as the issue has its stories. */
function siteFront(edition: Edition, { title, teasers }: SiteFront): string {
  const byId = new Map(edition.stories.map((story) => [story.id, story]));
  const items = teasers.flatMap(({ articleId, headline }) => {
    const story = byId.get(articleId);
    if (!story) return [];
    return `<li ${languageAttributes(story.language)} dir="auto">${linkTo(edition, story, headline)}</li>`;
  });
  const name = edition.words.frontPage + (title ? `: ${title}` : '');
  return `<section class="site-front"><h2 class="section-name">${asText(name)}</h2>
<ol>${items.join('\n')}</ol></section>`;
}

export function frontPage(edition: Edition, fronts: SiteFront[]): string {
  const { issue, ranked, sections, words } = edition;
  const lead = ranked.slice(0, LEAD_CANDIDATES).find((story) => pictureOf(edition, story)) ?? ranked[0];
  const links = sections.map(({ anchor, name }) => `<li><a href="#${anchor}">${asText(name)}</a></li>`);
  const contents = `<nav class="sections" aria-label="${words.contents}"><ul>${links.join('')}</ul></nav>`;

  function section({ anchor, name, stories }: Section): string {
    const teasers = stories.map((story) =>
      story === lead ? headline(edition, story) : teaser(edition, story, 'teaser'),
    );
    return `<section id="${anchor}"><h2 class="section-name">${asText(name)}</h2>
<div class="teasers">${teasers.join('\n')}</div></section>`;
  }

  return page(
    edition,
    `${issue.title}, ${dateOfIssue(edition)}`,
    `<div class="front"><header class="masthead"><h1>${asText(issue.title)}</h1>
<p class="dateline">${dateOfIssue(edition)}</p></header>
${sections.length > 1 ? contents : ''}
<main>${lead ? teaser(edition, lead, 'lead') : `<p>${words.empty}</p>`}
${sections.map(section).join('\n')}
${fronts.map((front) => siteFront(edition, front)).join('\n')}</main></div>`,
  );
}

/** The lead image, unless the body shows it too. */
function leadFigure(edition: Edition, { imageUrl, html }: Story): string {
  const image = imageUrl === null ? undefined : edition.images.get(imageUrl);
  if (!image || imagesIn(html).some(({ url }) => edition.images.get(url)?.hash === image.hash)) return '';
  return `<figure>${edition.imageTag(image.originalUrl, '')}</figure>`;
}

function webLinks({ words }: Edition, story: Story): string {
  const links = [
    { url: story.url, label: words.original },
    { url: story.pdfUrl, label: 'PDF' },
    ...story.enclosures
      .filter(({ url }) => url !== story.imageUrl && url !== story.pdfUrl)
      .map(({ url, type }) => {
        const kind = type?.split('/')[0];
        return { url, label: kind === 'audio' || kind === 'video' ? words[kind] : words.attachment };
      }),
  ];
  return links
    .map(({ url, label }) => {
      const address = url && toStrictAddress(url);
      return address ? `<a class="player" href="${escapeHtml(address)}">${label}</a> ` : '';
    })
    .join('');
}

function turnTo(edition: Edition, story: Story | undefined, direction: 'previous' | 'next'): string {
  if (!story) return '';
  return `<a class="${direction}" href="${edition.pathOf(story)}"><span class="kicker">${edition.words[direction]}</span>
<span ${languageAttributes(story.language)}>${asText(story.title)}</span></a>`;
}

export function storyPage(edition: Edition, story: Story): string {
  const { stories, issue, frontPath } = edition;
  const place = stories.indexOf(story);
  const ownWords = languageAttributes(edition.language);
  const article = `<main><article class="story" dir="auto">
<header>${story.section ? `<p class="kicker">${asText(story.section)}</p>` : ''}
<h1>${asText(story.title)}</h1>${creditsOf(edition, story)}</header>
<div class="body">${leadFigure(edition, story)}${writeBody(edition, story.html)}</div>
${seeAlso(edition, story)}
<footer ${ownWords}>${webLinks(edition, story)}</footer>
</article></main>`;
  // An e-reader has its own ways to turn pages.
  const inBrowser = `<header class="running-head" ${ownWords}><a href="${frontPath}">${asText(issue.title)}</a>
<span>${dateOfIssue(edition)}</span></header>
${article}
<nav class="turn" ${ownWords}>${turnTo(edition, stories[place - 1], 'previous')}${turnTo(edition, stories[place + 1], 'next')}</nav>`;
  return page(edition, story.title, edition.format === 'epub' ? article : inBrowser, story.language ?? 'und');
}
