import { can } from '../accounts/index.js';
import type { Actor, Parameters } from '../platform/index.js';

/** A reprint would give a paid article away, so a copy with no price of its own follows its public original. */
function ownOrOriginals(column: string): string {
  return `coalesce(a.${column}, case when a.repeats_public then
    (select ${column} from articles original where original.id = a.duplicate_of_id and original.is_public) end)`;
}

const TEASER = ownOrOriginals('paywall_teaser');
const IS_PRICED = `${ownOrOriginals('price')} is not null`;

/** The SQL condition on `articles a` for one that anybody may read in full. */
export const OPEN_TO_ALL = `(a.is_public and not ${IS_PRICED})`;

/** The SQL condition on `articles a` for one of which the actor gets only the teaser. */
export function lockedFor(actor: Actor, parameters: Parameters): string {
  if (can(actor, 'read paid articles')) return 'false';
  if (actor.userId === null) return `(${IS_PRICED})`;
  return `(${IS_PRICED} and not exists (select from article_purchases
    where article_id in (a.id, a.duplicate_of_id) and user_id = ${parameters.add(actor.userId)}))`;
}

/** The body of `articles a` as the actor may read it. Whatever quotes an article, such as a snippet, starts here. */
export function readableText(actor: Actor, parameters: Parameters): string {
  return `(case when ${lockedFor(actor, parameters)} then ${TEASER_COLUMNS.text} else a.text end)`;
}

/** SQL for a text with one space around each word, so that a phrase is found only as whole words. */
function spaced(text: string): string {
  return `lower(regexp_replace(' ' || ${text} || ' ', '[[:space:][:punct:]…।“”‘’«»–—]+', ' ', 'g'))`;
}

/** The columns that hold what is paid for, and what stands in for each. */
export const TEASER_COLUMNS = {
  text: `${TEASER} ->> 'text'`,
  html: `${TEASER} ->> 'html'`,
  summary: `${TEASER} ->> 'text'`,
  keywords: `array(select keyword from unnest(a.keywords) with ordinality as ranked (keyword, place)
    where strpos(${spaced(`a.title || ' ' || (${TEASER} ->> 'text')`)}, ${spaced('keyword')}) > 0 order by place)`,
  pdfUrl: 'null',
  enclosures: `'[]'`,
  media: `jsonb_path_query_array(a.media, '$[*] ? (@.originalUrl == $lead)', jsonb_build_object('lead', a.image_url))`,
};
