import type { Context, Queryable } from '../../platform/index.js';
import { annotateTexts } from '../../text/analysis/index.js';
import type { Mention } from '../../text/entities/index.js';
import { examineTexts, type Finding } from '../analysis/examine-texts.js';
import { currentGazetteer } from './current-gazetteer.js';

/** The mentions in the title, and those in the text. */
type Annotated = Finding<Mention[][]>;

interface StoredEntity {
  id: string;
  key: string;
  types: string[];
}

/** The entities alone, for when only the gazetteer has changed. */
export async function annotateArticles(ctx: Context, ids: string[]): Promise<void> {
  const findings = await examineTexts(ctx.db, ids, annotateTexts, await currentGazetteer.get(ctx));
  await ctx.transaction((tx) => storeMentions(tx, findings));
}

/** One row for each article whose text is still the annotated one. */
export async function storeMentions(tx: Queryable, articles: readonly Annotated[]): Promise<void> {
  const entities = await findOrAddEntities(
    tx,
    articles.flatMap(({ found }) => found.flat()),
  );
  await tx.query(
    `insert into article_entities as n
     select r.* from json_populate_recordset(null::article_entities, $1) r
     join articles a on a.id = r.article_id and a.content_version = r.content_version and a.id = any($2)
     order by a.id for key share of a
     on conflict (article_id) do update set (content_version, entity_ids, counts, types, forms, form_entity_ids, mentions) =
       (excluded.content_version, excluded.entity_ids, excluded.counts, excluded.types, excluded.forms,
        excluded.form_entity_ids, excluded.mentions)
     where n.content_version <= excluded.content_version and n is distinct from excluded`,
    [JSON.stringify(articles.map((article) => rowOf(article, entities))), articles.map(({ id }) => id)],
  );
}

async function findOrAddEntities(tx: Queryable, mentions: Mention[]): Promise<Map<string, StoredEntity>> {
  const byKey = new Map<string, Pick<Mention, 'key' | 'name' | 'types'>>();
  for (const { key, name, types } of mentions) if (!byKey.has(key)) byKey.set(key, { key, name, types });
  await tx.query(
    `insert into entities (key, name, types)
     select * from json_to_recordset($1) as r (key text, name text, types text[]) order by key
     on conflict do nothing`,
    [JSON.stringify([...byKey.values()])],
  );
  const rows = await tx.query<StoredEntity>(
    `select e.* from unnest($1::text[]) as k (key), lateral (select id, key, types from entities where key = k.key limit 1) e`,
    [[...byKey.keys()]],
  );
  return new Map(rows.map((row) => [row.key, row]));
}

function rowOf(article: Annotated, entities: Map<string, StoredEntity>): object {
  const counts = new Map<StoredEntity, number>();
  const forms = new Map<string, { position: number; text: string; entityId: string }>();
  const mentions: number[] = [];
  for (const [part, inPart] of article.found.entries()) {
    for (const { key, text, start } of inPart) {
      const entity = entities.get(key) as StoredEntity;
      counts.set(entity, (counts.get(entity) ?? 0) + 1);
      const formKey = `${entity.id} ${text}`;
      const form = forms.get(formKey) ?? { position: forms.size, text, entityId: entity.id };
      forms.set(formKey, form);
      mentions.push(form.position, part, start);
    }
  }
  return {
    article_id: article.id,
    content_version: article.contentVersion,
    entity_ids: [...counts.keys()].map(({ id }) => id),
    counts: [...counts.values()],
    types: [...new Set([...counts.keys()].flatMap(({ types }) => types))],
    forms: [...forms.values()].map(({ text }) => text),
    form_entity_ids: [...forms.values()].map(({ entityId }) => entityId),
    mentions,
  };
}
