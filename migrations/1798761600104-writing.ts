import { createHmac } from 'node:crypto';
import type { QueryRunner } from 'typeorm';
import { SqlMigration } from './sql-migration.js';

/** An image that a body shows by a signed address, and that the article was not given. */
interface Stray {
  articleId: string;
  hash: string;
  signature: string;
  /** What the signature is of. */
  signed: unknown[];
  /** In base64. */
  key: string;
}

/** For the `html` of a row: the local images in it, with `parts` as address, hash and alternative text. */
const IMAGES_IN_HTML = String.raw`regexp_matches(html,
  '<img src="([^"]*/media/([0-9a-f]{64})(?:\?[^"]*)?)"(?: srcset="[^"]*")?(?: alt="([^"]*)")?', 'g')
  with ordinality as shown (parts, place)`;

const STRAYS = String.raw`
  select distinct r.article_id as "articleId", parts[2] as hash, query[3] as signature,
    jsonb_build_array('address', '/media/' || parts[2], query[2], query[1], u.role, coalesce(u.password_hash, ''))
      as signed,
    s.value #>> '{}' as key
  from revisions r cross join ${IMAGES_IN_HTML}
    cross join regexp_match(parts[1], '\?for=([\w-]+)&amp;expires=(\d{1,12})&amp;signature=([\w-]+)$') as query
    join settings s on s.name = 'tokenSigningKey'
    left join users u on 'user-' || u.id = query[1]
  where to_timestamp(query[2]::bigint) > r.created_at
    and not exists (select from revision_images i where i.article_id = r.article_id and i.hash = parts[2])`;

const KEEP_STRAYS = `
  insert into revision_images (article_id, hash, image)
  select article_id, stray.hash, image from unnest($1::bigint[], $2::text[]) as stray (article_id, hash), lateral (
    select image from uploaded_images where hash = stray.hash
    union all select image from revision_images where hash = stray.hash limit 1
  ) known on conflict do nothing`;

function unescaped(text: string): string {
  const entities = { '&quot;': '"', '&#39;': "''", '&lt;': '<', '&gt;': '>', '&amp;': '&' };
  return Object.entries(entities).reduce(
    (sql, [entity, sign]) => `replace(${sql}, '${entity}', '${sign}')`,
    text,
  );
}

function listImagesAgain(table: string, articleId: string): string {
  return `update ${table} t set media = coalesce((
      select jsonb_agg(image order by place) from (
        select distinct on (parts[1]) place, i.image || jsonb_build_object(
          'originalUrl', ${unescaped('parts[1]')}, 'alt', ${unescaped("coalesce(parts[3], '')")}) as image
        from ${IMAGES_IN_HTML} join revision_images i on i.article_id = t.${articleId} and i.hash = parts[2]
        order by parts[1], place
      ) images
    ), media) where t.${articleId} = any($1)`;
}

const SHOW_IMAGES = `
  insert into article_media select id, image ->> 'hash' from articles, jsonb_array_elements(media) image
  where id = any($1) on conflict do nothing`;

function isGenuine({ key, signed, signature }: Stray): boolean {
  const hmac = createHmac('sha256', Buffer.from(key, 'base64')).update(JSON.stringify(signed));
  return hmac.digest('base64url') === signature;
}

export class Writing1798761600104 extends SqlMigration {
  protected readonly apply = `
    -- The article that the author named. Unlike credited_id, it outlives that article.
    alter table credits add named_id bigint;
    update credits set named_id = credited_id;
    -- Where it is gone already, the log of the last save with credits still has its id.
    update credits c set named_id = (
      select substring(details -> 'input' -> 'credits' -> (c.position - 1) ->> 'articleId' from '^[0-9]{1,18}$')::bigint
      from audit_entries
      where subject_id = c.article_id and action in ('createArticle', 'updateArticle') and outcome = 'DONE'
        and jsonb_typeof(details -> 'input' -> 'credits') = 'array'
      order by id desc limit 1
    ) where credited_id is null;

    -- The SHA-256 of the bytes, once they are known to hold no metadata.
    alter table media add clean_hash text;
    do $$ begin
      if exists (select from media) then
        perform graphile_worker.add_job('clean stored images', '{"after": ""}');
      end if;
    end $$;

    -- Set while the article of an author who has left is with the moderators.
    alter table finished_digests add awaited_article_id bigint references articles on delete cascade;
    create index on finished_digests (awaited_article_id);

    -- Deleting an account gave its articles a version with no revision.
    insert into revisions (article_id, version, created_at, title, html, media, markdown)
    select a.id, a.content_version, a.updated_at, a.title, a.html, a.media, latest.markdown
    from articles a, lateral (
      select version, markdown from revisions where article_id = a.id order by version desc limit 1
    ) latest where a.origin = 'WRITTEN' and latest.version < a.content_version;

    create table recent_creations (
      request_hash text primary key,
      table_name text not null,
      created_id bigint not null,
      state_hash bytea not null,
      created_at timestamptz not null
    );
    create index on recent_creations (created_at);
  `;

  protected readonly revert = `
    drop table recent_creations;
    alter table finished_digests drop awaited_article_id;
    alter table media drop clean_hash;
    alter table credits drop named_id;
  `;

  /** Articles also get the images of colleagues, where the address that was pasted proves that the writer saw them. */
  override async up(runner: QueryRunner): Promise<void> {
    await super.up(runner);
    const strays = ((await runner.query(STRAYS)) as Stray[]).filter(isGenuine);
    const articleIds = strays.map(({ articleId }) => articleId);
    await runner.query(KEEP_STRAYS, [articleIds, strays.map(({ hash }) => hash)]);
    await runner.query(listImagesAgain('revisions', 'article_id'), [articleIds]);
    await runner.query(listImagesAgain('articles', 'id'), [articleIds]);
    await runner.query(SHOW_IMAGES, [articleIds]);
  }
}
