-- Turns a copy of Gleaner's database into what a PostGraphile site would have: the same rows, with no
-- drafts or permissions to check, and an index for each query.
alter schema public rename to gleaner;
create schema public;

create table sources (id bigint primary key, name text not null);
insert into sources select id, name from gleaner.sources;

create table categories (id bigint primary key, name text not null);
insert into categories select id, name from gleaner.categories;

create table articles (
  id bigint primary key,
  source_id bigint references sources,
  published_at timestamptz,
  category_ids bigint[] not null,
  title text not null,
  byline text,
  html text not null,
  words tsvector not null
);
insert into articles
  select id, source_id, published_at, category_ids, title, byline, html,
    setweight(to_tsvector('english', title), 'A') || to_tsvector('english', text)
  from gleaner.articles where is_public and not repeats_public order by id;
create index on articles (published_at, id);
create index on articles using gin (words);

create table listings (
  category_id bigint,
  published_at timestamptz,
  article_id bigint,
  primary key (category_id, published_at, article_id)
);
insert into listings select unnest(category_ids), published_at, id from articles;

create function articles_categories(article articles) returns setof categories stable language sql as $$
  select * from categories where id = any(article.category_ids)
$$;

create function newest_articles() returns setof articles stable language sql as $$
  select * from articles order by published_at desc, id desc limit 20
$$;

create function articles_in_category(category bigint) returns setof articles stable language sql as $$
  select a.* from (
    select * from listings where category_id = category order by published_at desc, article_id desc limit 20
  ) l join articles a on a.id = l.article_id order by l.published_at desc, l.article_id desc
$$;

create function search_articles(word text) returns setof articles stable language sql as $$
  select * from articles where words @@ plainto_tsquery('english', word)
  order by ts_rank(words, plainto_tsquery('english', word)) desc, id desc limit 20
$$;

drop schema gleaner, graphile_worker cascade;
