// Lists are filtered by what the pipeline has found, and its tables belong to a later folder. `app/` hands in their SQL.
import type { Parameters } from '../platform/index.js';

export interface EntityFilter {
  entityId?: string | null;
  entityType?: string | null;
}

/** The functions write SQL, and their strings are SQL too. */
export interface LaterTables {
  /** Selects the story's id, or that of the one it was merged into. */
  currentStory(storyId: string): string;
  /** Selects the topic's id, if it has this owner. */
  ownTopic(topicId: string, ownerId: string): string;
  /** Selects the ids of the topic's articles. */
  articlesOfTopic(topicId: string): string;
  /** A table with a row for each `article_id`, and the condition on it for an article that mentions such an entity. */
  mentions(filter: EntityFilter, parameters: Parameters): { table: string; condition: string };
  /** Tables with the `hash` of an `image` and its description, which they hand on to the next article or issue. */
  imageTables: string[];
}

export let laterTables: LaterTables;

export function setLaterTables(tables: LaterTables): void {
  laterTables = tables;
}
