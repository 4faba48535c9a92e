import type { Context } from '../../platform/index.js';
import type { ParsedDocument, Teaser, TitledLink } from '../../sources/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { resolveWebLink } from '../../text/html/links.js';
import { urlKeyOf } from '../identity/traits.js';
import type { OwnAddresses, Reading } from '../sources/hide-own-address.js';

const MAX_TEASERS = 500;
const DAYS_OF_FRONT_PAGES = 366;

function cleanLinks(links: TitledLink[], own: OwnAddresses): TitledLink[] {
  const titles = new Map(links.map(({ url, title }) => [resolveWebLink(url, null), toSingleLine(title)]));
  return [...titles].flatMap(([url, title]) => (url && !own.includes(url) ? { url, title } : []));
}

function cleanTeaser(
  { headline, url: link, brief, imageUrl, related }: Teaser,
  own: OwnAddresses,
): Teaser | null {
  const url = resolveWebLink(link, null);
  if (!url || own.includes(url)) return null;
  return {
    headline: toSingleLine(headline),
    url,
    brief: brief && toSingleLine(brief),
    imageUrl: resolveWebLink(imageUrl, null),
    related: cleanLinks(related, own),
  };
}

/** Keeps what a document says beside its items. Call it once they are stored. */
export async function keepListings(
  ctx: Context,
  sourceId: string,
  { frontPage, story, items }: ParsedDocument,
  { url: documentUrl, ownAddresses }: Reading,
): Promise<void> {
  if (frontPage?.teasers.length) {
    const now = ctx.now();
    const teasers = frontPage.teasers
      .slice(0, MAX_TEASERS)
      .flatMap((teaser) => cleanTeaser(teaser, ownAddresses) ?? []);
    const title = toSingleLine(frontPage.title ?? '') || null;
    await ctx.db.query(
      `with expired as (delete from front_pages where source_id = $1 and day < $2::date - ${DAYS_OF_FRONT_PAGES})
       insert into front_pages (source_id, day, url_key, title, read_at, teasers) values ($1, $2, $3, $4, $5, $6)
       on conflict (source_id, day, url_key) do update set title = $4, read_at = $5, teasers = $6`,
      [sourceId, now.toISOString().slice(0, 10), urlKeyOf(documentUrl), title, now, JSON.stringify(teasers)],
    );
  }
  if (story) {
    const teaser = story.teaser && cleanTeaser(story.teaser, ownAddresses);
    await ctx.db.query(
      `insert into story_links (source_id, url_key, article_id, teaser, related)
       select $1, $2, article_id, $4, $5 from sightings
       where source_id = $1 and url_key = $3 and article_id is not null order by id desc limit 1
       on conflict do nothing`,
      [
        sourceId,
        urlKeyOf(story.link),
        urlKeyOf(resolveWebLink(items[0]?.url, documentUrl) ?? documentUrl),
        teaser ? JSON.stringify(teaser) : null,
        JSON.stringify(cleanLinks([...(teaser?.related ?? []), ...story.related], ownAddresses)),
      ],
    );
  }
}
