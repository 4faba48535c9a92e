import type { LaterTables } from '../articles/index.js';

/** What `articles/` needs from the tables of the folders after it. */
export const LATER_TABLES: LaterTables = {
  currentStory: (storyId) => `select coalesce(merged_into_id, id) from stories where id = ${storyId}`,
  ownTopic: (topicId, ownerId) => `select id from topics where id = ${topicId} and owner_id = ${ownerId}`,
  articlesOfTopic: (topicId) => `select article_id from topic_articles where topic_id = ${topicId}`,
  mentions({ entityId, entityType }, parameters) {
    const conditions: string[] = [];
    if (entityId != null) conditions.push(`entity_ids @> array[${parameters.addId(entityId)}]`);
    if (entityType != null) {
      const type = parameters.add(entityType.trim().toUpperCase());
      conditions.push(`types && array(select name from entity_types where ${type} = any(lineage))`);
    }
    return { table: 'article_entities', condition: conditions.join(' and ') };
  },
  imageTables: ['uploaded_images', 'revision_images', 'periodical_images'],
};
