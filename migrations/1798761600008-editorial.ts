import { SqlMigration } from './sql-migration.js';

export class Editorial1798761600008 extends SqlMigration {
  protected readonly apply = `
    alter table articles add slug text;
    -- Every slug that an article has had. In byte order, so that those with one beginning are a range.
    create table article_slugs (
      slug text collate "C" primary key,
      article_id bigint not null references articles on delete cascade,
      is_chosen boolean not null
    );
    create index on article_slugs (article_id);

    create table revisions (
      id bigserial primary key,
      article_id bigint not null references articles on delete cascade,
      editor_id bigint references users on delete set null,
      created_at timestamptz not null,
      version integer not null,
      title text not null,
      media jsonb not null,
      markdown text,
      html text not null,
      constraint revisions_once unique (article_id, version)
    );

    -- The images of all of an article's revisions.
    create table revision_images (
      article_id bigint not null references articles on delete cascade,
      hash text not null,
      image jsonb not null,
      primary key (hash, article_id)
    );
    create index on revision_images (article_id);

    create table uploaded_images (
      user_id bigint not null references users on delete cascade,
      uploaded_at timestamptz not null,
      hash text not null,
      image jsonb not null,
      primary key (hash, user_id)
    );
    create index on uploaded_images (user_id, uploaded_at);

    create table credits (
      article_id bigint not null references articles on delete cascade,
      credited_id bigint references articles on delete set null,
      position integer not null,
      title text not null,
      url text,
      source_name text,
      primary key (article_id, position)
    );
    create index on credits (credited_id);

    create table submissions (
      article_id bigint primary key references articles on delete cascade,
      uniqueness double precision not null,
      submitted_at timestamptz
    );
    create index articles_submitted on articles (updated_at) where status = 'SUBMITTED';

    create table reviews (
      id bigserial primary key,
      article_id bigint not null references articles on delete cascade,
      reviewer_id bigint references users on delete set null,
      created_at timestamptz not null,
      version integer not null,
      verdict text not null,
      submitted_at timestamptz,
      note text
    );
    create index on reviews (article_id);

    create table scheduled_articles (
      article_id bigint primary key references articles on delete cascade,
      publish_at timestamptz not null
    );

    create table trash (
      id bigserial primary key,
      article_id bigint not null unique references articles on delete cascade,
      trashed_by_id bigint references users on delete set null,
      trashed_at timestamptz not null,
      former_status text not null
    );

    create table preview_links (
      id bigserial primary key,
      article_id bigint not null references articles on delete cascade,
      expires_at timestamptz not null
    );
    create index on preview_links (article_id);
  `;

  protected readonly revert = `
    drop table preview_links, trash, scheduled_articles, reviews, submissions, credits, uploaded_images,
      revision_images, revisions, article_slugs;
    drop index articles_submitted;
    alter table articles drop slug;
  `;
}
