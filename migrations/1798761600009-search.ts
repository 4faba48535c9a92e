import { SqlMigration } from './sql-migration.js';

// These tables have no entities: only the SQL in src/audience/search reads and writes them.
export class Search1798761600009 extends SqlMigration {
  protected readonly apply = `
    -- At most one row. The counts include entries that are gone but not yet swept from the postings.
    create table search_state (
      is_only boolean primary key default true check (is_only),
      generation uuid not null default gen_random_uuid(),
      last_entry integer not null default 0,
      packed_through integer not null default 0,
      entry_count integer not null default 0,
      total_length bigint not null default 0,
      -- Set while a server builds a latent space.
      latent_claimed_at timestamptz
    );

    -- Each indexed version of an article gets a new entry number, which is what postings point to.
    -- A priced article has a second entry, with its teaser for a body, which answers those who have not paid.
    create table search_entries (
      article_id bigint references articles on delete cascade,
      teaser text,
      is_teaser boolean not null,
      entry integer not null,
      content_version integer not null,
      length integer not null,
      stems text collate "C" not null,
      primary key (article_id, is_teaser),
      unique (entry) include (article_id, is_teaser)
    );

    -- A row for each term of each batch, until it is packed into search_postings.
    create table search_recent_postings (
      last_entry integer not null,
      term text collate "C" not null,
      postings bytea not null
    );
    create index search_recent_postings_by_term on search_recent_postings (term);

    create table search_postings (
      block integer not null,
      term text collate "C" not null,
      postings bytea not null,
      primary key (term, block)
    );

    -- Postings hardly compress, and trying costs more than storing them.
    alter table search_postings alter postings set storage external;
    alter table search_recent_postings alter postings set storage external;

    -- Words as written, for prefixes: "universi*" begins a word but no stem.
    create table search_words (
      word text collate "C" primary key,
      term text collate "C" not null
    );

    create table latent_spaces (
      -- The index's last entry when it was built.
      id integer primary key,
      folded_through integer not null default 0,
      dimensions integer not null,
      terms text[] not null,
      basis bytea not null,
      centres bytea not null
    );

    -- After a new space is built, these are replaced a batch at a time.
    create table latent_vectors (
      article_id bigint primary key references articles on delete cascade,
      space_id integer not null,
      cluster integer not null,
      vector bytea not null
    );
    create index latent_vectors_by_cluster on latent_vectors (space_id, cluster, article_id);
  `;

  protected readonly revert =
    'drop table latent_vectors, latent_spaces, search_words, search_postings, search_recent_postings, search_entries, search_state';
}
