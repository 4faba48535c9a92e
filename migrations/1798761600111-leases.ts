import { SqlMigration } from './sql-migration.js';

/** The queue has no way to add a flag, so each job is queued again as it was. A new database has no queue yet. */
const COPY_PAYLOADS_TO_FLAGS = `
  do $$
  declare
    job record;
    content json;
    ids bigint[];
  begin
    if to_regclass('graphile_worker.jobs') is null then return; end if;
    for job in
      select * from graphile_worker.jobs
      where not exists (select from jsonb_object_keys(flags) as flag where starts_with(flag, 'payload '))
      order by id
    loop
      if job.locked_by is not null then perform graphile_worker.force_unlock_workers(array[job.locked_by]); end if;
      select payload into content from graphile_worker.complete_jobs(array[job.id]);
      continue when not found;
      select array[id] into ids from graphile_worker.add_job(
        job.task_identifier, content, run_at => job.run_at, max_attempts => job.max_attempts, job_key => job.key,
        flags => array(select jsonb_object_keys(job.flags)) || ('payload ' || content::text));
      if job.last_error is not null then perform graphile_worker.permanently_fail_jobs(ids, job.last_error); end if;
      if job.attempts > 0 or job.last_error is not null then
        perform graphile_worker.reschedule_jobs(ids, attempts => job.attempts);
      end if;
    end loop;
  end $$;
`;

export class Leases1798761600111 extends SqlMigration {
  protected readonly apply = `
    -- Unlogged, so that taking a lease waits for no disk. After a crash, living holders write theirs again.
    create unlogged table leases (
      name text primary key,
      token uuid not null,
      holder text not null,
      renewed_at timestamptz not null,
      holder_time timestamptz not null
    );

    drop table workers;
    alter table host_turns drop leases;
    alter table crawls rename alive_at to started_at;
    alter table search_state drop latent_claimed_at;
    alter table deliveries add sender text;
    update deliveries set is_sending = false where is_sending;
    delete from settings where name = 'lastRestore';
    ${COPY_PAYLOADS_TO_FLAGS}

    create function tie_delivery_to_account() returns trigger language plpgsql as $$
    begin
      new.user_id := coalesce(new.user_id, (select id from users where email = lower(new.recipient)));
      return new;
    end $$;
    create trigger tie_to_account before insert on deliveries for each row execute function tie_delivery_to_account();
  `;

  protected readonly revert = `
    drop function tie_delivery_to_account cascade;
    alter table deliveries drop sender;
    alter table search_state add latent_claimed_at timestamptz;
    alter table crawls rename started_at to alive_at;
    delete from host_turns;
    alter table host_turns add leases timestamptz[] not null;
    create table workers (
      id text primary key,
      seen_at timestamptz not null,
      clock_lead_seconds double precision not null default 0
    );
    drop table leases;
  `;
}
