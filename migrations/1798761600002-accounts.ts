import { SqlMigration } from './sql-migration.js';

export class Accounts1798761600002 extends SqlMigration {
  protected readonly apply = `
    create table users (
      id bigserial primary key,
      email text not null unique,
      name text not null,
      role text not null,
      password_hash text not null,
      disabled boolean not null,
      verified_at timestamptz,
      created_at timestamptz not null
    );

    create table sessions (
      id uuid primary key,
      user_id bigint not null references users on delete cascade,
      expires_at timestamptz not null
    );
    create index on sessions (user_id);

    create table mailed_tokens (
      token_hash text primary key,
      user_id bigint not null references users on delete cascade,
      purpose text not null,
      expires_at timestamptz not null
    );
    create index on mailed_tokens (user_id);

    create table api_keys (
      id bigserial primary key,
      name text not null,
      role text not null,
      secret_hash text not null unique,
      hint text not null,
      created_at timestamptz not null
    );

    -- Random UUIDs are the only strong random bytes that PostgreSQL offers without an extension.
    insert into settings values (
      'tokenSigningKey',
      to_jsonb(encode(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()), 'base64'))
    );
  `;

  protected readonly revert = `
    delete from settings where name = 'tokenSigningKey';
    drop table api_keys, mailed_tokens, sessions, users;
  `;
}
