import { can, requirePermission } from '../accounts/index.js';
import type { Actor, Parameters } from '../platform/index.js';
import type { Tonality } from '../text/tonality/index.js';
import type { ArticleOrigin, ArticleStatus } from './fields.js';
import { laterTables, type EntityFilter } from './later-tables.js';
import { lockedFor } from './paywall.js';
import { inTopic, type TopicFilter } from './topic-filter.js';

/** Writes the SQL condition that a column of article ids lies in the range. */
export type IdRange = (column: string) => string;

export interface ArticleFilter extends EntityFilter, TopicFilter {
  sourceId?: string | null;
  categoryId?: string | null;
  storyId?: string | null;
  authorId?: string | null;
  language?: string | null;
  tonality?: Tonality | null;
  origin?: ArticleOrigin | null;
  status?: ArticleStatus | null;
  from?: Date | null;
  to?: Date | null;
  triaged?: boolean | null;
  includeDuplicates?: boolean | null;
  /** For reading in steps. */
  range?: IdRange;
  /** The statement has picked a few articles already, so each one's entities are looked up, and not all in the index. */
  oneByOne?: boolean;
  /** A stage's own SQL condition on `articles a`. */
  condition?: (parameters: Parameters) => string;
}

/** The SQL condition on `articles a` that every read for a user starts from. */
export function visibleTo(actor: Actor, parameters: Parameters): string {
  if (can(actor, 'read all drafts')) return `a.status <> 'TRASHED'`;
  if (!can(actor, 'read gathered articles')) return 'a.is_public';
  return `(a.status in ('GATHERED', 'PUBLISHED') or a.status <> 'TRASHED' and a.author_id = ${parameters.add(actor.userId)})`;
}

/** The SQL condition on `articles a` for a list: visible, matching the filter, and not a duplicate. */
export function listedFor(actor: Actor, filter: ArticleFilter, parameters: Parameters): string {
  const conditions = [visibleTo(actor, parameters)];
  if (!filter.includeDuplicates) {
    conditions.push(
      can(actor, 'read gathered articles') ? 'a.duplicate_of_id is null' : 'not a.repeats_public',
    );
  }
  if (filter.sourceId != null) conditions.push(`a.source_ids @> array[${parameters.addId(filter.sourceId)}]`);
  if (filter.categoryId != null) {
    conditions.push(`a.category_lineage_ids @> array[${parameters.addId(filter.categoryId)}]`);
  }
  if (filter.storyId != null) {
    conditions.push(`a.story_id = (${laterTables.currentStory(parameters.addId(filter.storyId))})`);
  }
  if (filter.topicId != null) {
    conditions.push(inTopic(filter.topicId, filter.topicOwnerId ?? actor.userId, parameters));
  }
  if (filter.authorId != null) conditions.push(`a.author_id = ${parameters.addId(filter.authorId)}`);
  if (filter.language) conditions.push(`a.language = ${parameters.add(primaryLanguage(filter.language))}`);
  if (filter.tonality) conditions.push(`a.tonality = ${parameters.add(filter.tonality)}`);
  if (filter.origin) conditions.push(`a.status ${filter.origin === 'GATHERED' ? '=' : '<>'} 'GATHERED'`);
  if (filter.status) conditions.push(`a.status = ${parameters.add(filter.status)}`);
  // Spelt out, so that a kept plan can use the index of written articles.
  if (filter.status && filter.status !== 'GATHERED') conditions.push(`a.status <> 'GATHERED'`);
  if (filter.from) conditions.push(`a.listed_at >= ${parameters.add(filter.from)}`);
  if (filter.to) conditions.push(`a.listed_at <= ${parameters.add(filter.to)}`);
  if (filter.triaged != null) {
    requirePermission(actor, 'triage articles');
    conditions.push(
      `${filter.triaged ? '' : 'not '}exists (select from triaged_articles where article_id = a.id)`,
    );
  }
  if (filter.range) conditions.push(filter.range('a.id'));
  // The dearest come last, for statements in which the planner keeps this order.
  if (isByEntity(filter)) {
    conditions.push(mentioning(filter, parameters), `not (${lockedFor(actor, parameters)})`);
  }
  if (filter.condition) conditions.push(`(${filter.condition(parameters)})`);
  return conditions.join(' and ');
}

export function isByEntity({ entityId, entityType }: ArticleFilter): boolean {
  return (entityId ?? entityType) != null;
}

function mentioning(filter: ArticleFilter, parameters: Parameters): string {
  const { table, condition } = laterTables.mentions(filter, parameters);
  if (filter.oneByOne) return `(select ${condition} from ${table} where article_id = a.id)`;
  return `a.id in (select article_id from ${table} where ${condition} and ${filter.range?.('article_id') ?? 'true'})`;
}

function primaryLanguage(tag: string): string {
  return tag.toLowerCase().replace(/[-_].*/s, '');
}

/** The SQL condition on `articles a` for one that may be deleted. A later folder adds what it needs to the view. */
export const NOT_IN_USE = 'not exists (select from articles_in_use u where u.article_id = a.id)';

/** Staff can also see drafts, which are never delivered. */
export const IS_RELEASED = "a.status in ('GATHERED', 'PUBLISHED')";
