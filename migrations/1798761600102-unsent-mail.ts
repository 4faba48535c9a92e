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
  `;

  protected readonly revert = `
    alter table digest_mailings drop column delivery_id;
    alter table subscriptions drop column fault;
    alter table webhooks drop column held_until;
    alter table deliveries drop column is_sending;
  `;
}
