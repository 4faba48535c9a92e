import { SqlMigration } from './sql-migration.js';

export class Decisions1798761600105 extends SqlMigration {
  protected readonly apply = `
    alter table users add version integer not null default 1;
    alter table digests add version integer not null default 1;
    alter table digest_entries add version integer not null default 1;
    alter table comments add version integer not null default 1;
    update comments set version = 2 where edited_at is not null;

    create table seen_versions (
      viewer text not null,
      subject text not null,
      -- Null for an API key.
      user_id bigint references users on delete cascade,
      version integer not null,
      seen_at timestamptz not null,
      primary key (subject, viewer)
    );
    create index on seen_versions (user_id);

    alter table api_keys add owner_id bigint references users on delete cascade;
    alter table webhooks add owner_id bigint references users on delete set null;

    -- The audit log says who made keys and webhooks, but not which. An entry is written just before its row.
    create temporary table makings as
    select id, action, created_at, user_id, api_key_id,
      row_number() over (partition by action order by id) as place
    from audit_entries where action in ('createApiKey', 'createWebhook') and outcome in ('DONE', 'STARTED');

    -- Rows that were made at the same moment follow the same entry, and are dealt the last entries in order.
    create temporary table made as
    select action, id, place - count(*) over (partition by action, place order by id desc) + 1 as place
    from (select 'createApiKey' as action, id, created_at from api_keys
      union all select 'createWebhook', id, created_at from webhooks) stored,
    lateral (select place from makings m
      where m.action = stored.action and m.created_at between stored.created_at - interval '1 minute' and stored.created_at
      order by m.created_at desc, m.id desc limit 1) entry;

    -- A revoked key left no row. Keys and their entries are numbered in step, so any other key leads to its entry.
    create temporary table key_makers as
    with recursive key_places as (
      select used.id, nearest.place + used.id - nearest.id as place
      from (select id from api_keys union select api_key_id from audit_entries where api_key_id is not null) used,
      lateral (select id, place from made where action = 'createApiKey'
        and (id = used.id or used.id not in (select id from api_keys)) order by abs(id - used.id) limit 1) nearest
    ), lineage as (
      select id as key_id, id as ancestor_id, null::bigint as user_id from key_places
      union
      select lineage.key_id, m.api_key_id, m.user_id
      from lineage join key_places p on p.id = lineage.ancestor_id
      join makings m on m.action = 'createApiKey' and m.place = p.place
    )
    select key_id, user_id from lineage where user_id is not null;

    delete from api_keys k using key_makers m where m.key_id = k.id
      and m.user_id not in (select id from users where role = 'ADMIN' and not disabled);
    update api_keys k set owner_id = m.user_id from key_makers m where m.key_id = k.id;

    -- A webhook is theirs who last gave it an address.
    create temporary table webhook_owners as
    select distinct on (webhook_id) webhook_id, coalesce(given.user_id, maker.user_id) as user_id
    from (
      select made.id as webhook_id, m.id, m.user_id, m.api_key_id
      from made join makings m using (action, place) where action = 'createWebhook'
      union all
      select subject_id, id, user_id, api_key_id from audit_entries
      where action = 'updateWebhook' and outcome = 'DONE' and details #>> '{input,url}' is not null
    ) given left join key_makers maker on maker.key_id = given.api_key_id
    order by webhook_id, given.id desc;

    update webhooks w set owner_id = u.id from webhook_owners o join users u on u.id = o.user_id
    where o.webhook_id = w.id and u.role = 'ADMIN' and not u.disabled;
    update webhooks w set disabled_reason = 'Its owner is no longer an admin. Check the address, then enable it.'
    from webhook_owners o where o.webhook_id = w.id and o.user_id is not null and w.owner_id is null;

    drop table makings, made, key_makers, webhook_owners;
  `;

  protected readonly revert = `
    alter table webhooks drop owner_id;
    alter table api_keys drop owner_id;
    drop table seen_versions;
    alter table comments drop version;
    alter table digest_entries drop version;
    alter table digests drop version;
    alter table users drop version;
  `;
}
