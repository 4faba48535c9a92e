import { writeAtom, xmlElement } from '../../text/feeds/write-feed.js';
import { removeUnprintable, toSingleLine } from '../../text/html/characters.js';
import { escapeHtml, textToHtml } from '../../text/html/escape.js';
import { resolveWebLink } from '../../text/html/links.js';
import type { Digest } from './digest.entity.js';
import type { DigestEntry, OtherSource } from './entries.js';

type Heading = Pick<Digest, 'uuid' | 'title' | 'updatedAt'>;

const ALSO = 'Also reported:';
const RENDERERS = { TEXT: toText, MARKDOWN: toMarkdown, HTML: toHtml, ATOM: toAtom };

export type DigestFormat = keyof typeof RENDERERS;

export function renderDigest(digest: Heading, entries: DigestEntry[], format: DigestFormat): string {
  const withSafeLinks = entries.map((entry) => ({
    ...withSafeLink(entry),
    otherSources: entry.otherSources.map(withSafeLink),
  }));
  return `${removeUnprintable(RENDERERS[format](digest, withSafeLinks))}\n`;
}

function withSafeLink<Linked extends { url: string | null }>(linked: Linked): Linked {
  return { ...linked, url: resolveWebLink(linked.url, null) };
}

function labelOf({ title, sourceName }: OtherSource): string {
  const headline = toSingleLine(title) || 'Untitled';
  return sourceName ? `${headline} (${toSingleLine(sourceName)})` : headline;
}

function creditOf({ byline, publishedAt }: DigestEntry): string {
  const day = publishedAt.toISOString().slice(0, 10);
  return byline ? `${toSingleLine(byline)}, ${day}` : day;
}

function toText(digest: Heading, entries: DigestEntry[]): string {
  const items = entries.map((entry, position) => {
    const lines = [
      `${position + 1}. ${entry.title}`,
      creditOf(entry),
      toSingleLine(entry.annotation),
      entry.url,
      entry.otherSources.length > 0 && ALSO,
      ...entry.otherSources.map((other) => `- ${labelOf(other)} ${other.url ?? ''}`.trimEnd()),
    ];
    return lines.filter(Boolean).join('\n   ');
  });
  return [digest.title, ...items].join('\n\n');
}

function toMarkdown(digest: Heading, entries: DigestEntry[]): string {
  const blocks = entries.flatMap((entry) => {
    const others = entry.otherSources.map((other) => `- ${markdownLink(labelOf(other), other.url)}`);
    return [
      `## ${markdownLink(entry.title, entry.url)}`,
      `*${escapeMarkdown(creditOf(entry))}*`,
      escapeMarkdown(entry.annotation),
      ...(others.length > 0 ? [ALSO, others.join('\n')] : []),
    ];
  });
  return [`# ${escapeMarkdown(digest.title)}`, ...blocks].join('\n\n');
}

function markdownLink(text: string, url: string | null): string {
  const target = url?.replace(/[\\()]|&(?=#?\w+;)/g, '\\$&');
  return target ? `[${escapeMarkdown(text)}](${target})` : escapeMarkdown(text);
}

/** One line in which nothing opens a link, tag, entity, emphasis, list or other block. */
function escapeMarkdown(text: string): string {
  return toSingleLine(text)
    .replace(/[\\`*_[\]#|~$]|^[-+=]/g, '\\$&')
    .replace(/^(\d+)([.)])/, '$1\\$2')
    .replace(/[&<>]/g, escapeHtml);
}

function toHtml(digest: Heading, entries: DigestEntry[]): string {
  const sections = entries.map((entry) => {
    const heading = htmlLink(entry.title, entry.url);
    const credit = `<p><small>${escapeHtml(creditOf(entry))}</small></p>`;
    const others = entry.otherSources.map((other) => `<li>${htmlLink(labelOf(other), other.url)}</li>`);
    const also = others.length > 0 ? `<p>${ALSO}</p><ul>${others.join('')}</ul>` : '';
    return `<article><h2>${heading}</h2>${credit}${textToHtml(entry.annotation)}${also}</article>`;
  });
  return [
    '<!doctype html>',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width">',
    xmlElement('title', digest.title),
    xmlElement('h1', digest.title),
    ...sections,
  ].join('\n');
}

function htmlLink(text: string, url: string | null): string {
  return url ? `<a href="${escapeHtml(url)}">${escapeHtml(text)}</a>` : escapeHtml(text);
}

function toAtom({ uuid, title, updatedAt }: Heading, entries: DigestEntry[]): string {
  return writeAtom({
    id: `urn:uuid:${uuid}`,
    title,
    updatedAt,
    entries: entries.map((entry) => ({
      id: `urn:gleaner:${uuid}:${entry.articleId}`,
      title: entry.title,
      url: entry.url,
      byline: entry.byline,
      publishedAt: entry.publishedAt,
      updatedAt,
      summary: entry.annotation,
      related: entry.otherSources.flatMap((other) =>
        other.url ? [{ url: other.url, title: labelOf(other) }] : [],
      ),
    })),
  });
}
