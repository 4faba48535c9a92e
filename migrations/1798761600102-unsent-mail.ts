import { SqlMigration } from './sql-migration.js';

export class UnsentMail1798761600102 extends SqlMigration {
  protected readonly apply = `
    alter table deliveries add column is_sending boolean not null default false;
    alter table webhooks add column held_until timestamptz;
    alter table subscriptions add column fault text;

    -- A reader has had a digest only if its delivery says so.
    alter table digest_mailings add column delivery_id bigint references deliveries on delete set null;
    create index on digest_mailings (delivery_id);
    update digest_mailings m set delivery_id = d.id
    from (select id, user_id, case when kind = 'DIGEST' then content ->> 'digestId' end as digest_id from deliveries) d
    where d.user_id = m.user_id and d.digest_id::bigint = m.digest_id;

    -- A digest as it stood when a moderator last sent it, which is what its waiting mail carries.
    create table sent_digests (
      digest_id bigint primary key references digests on delete cascade,
      title text not null,
      staff_entries jsonb not null,
      reader_entries jsonb not null
    );
    insert into sent_digests
      select d.id, d.title, entries, entries from digests d, lateral (
        select coalesce(jsonb_agg(jsonb_build_object('articleId', article_id::text, 'annotation', annotation)
          order by position), '[]') as entries
        from digest_entries where digest_id = d.id) held
      where d.id in (select digest_id from digest_mailings);
  `;

  protected readonly revert = `
    drop table sent_digests;
    alter table digest_mailings drop column delivery_id;
    alter table subscriptions drop column fault;
    alter table webhooks drop column held_until;
    alter table deliveries drop column is_sending;
  `;
}
