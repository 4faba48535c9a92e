/** A year of readers and moderators, in proportion to the articles. Nobody can sign in to these accounts. */
export const ACTIVITY = [
  `insert into users (email, name, role, password_hash, disabled, created_at, verified_at)
   select 'user' || n || '@example.org', 'User ' || n, case when n <= 20 then 'AUTHOR' else 'READER' end, '', false, now(), now()
   from generate_series(1, 500) n`,
  `insert into daily_views select id, listed_at::date + n, 1 + id % 7, 1
   from articles, generate_series(0, 4) n where listed_at::date + n <= current_date order by 2, 1`,
  `insert into votes select id, 2 + id / 2 % 500, 1 + id % 7 % 5, listed_at from articles where id % 2 = 0`,
  `insert into readings select 2 + id % 500, id, listed_at from articles where id % 3 = 0`,
  `insert into comments (article_id, user_id, text, fingerprint, status, tonality, spam_signals, created_at)
   select id - id % 100 + 1, 2 + id / 10 % 500, title, md5(id::text), case when id % 1000 = 0 then 'HELD' else 'VISIBLE' end,
     'NEUTRAL', '{}', listed_at
   from articles where id % 10 = 0 and id < (select max(id) from articles) order by listed_at`,
  `insert into audit_entries (created_at, user_id, subject_id, role, channel, action, outcome, details)
   select listed_at, 1, id, 'ADMIN', 'API', 'setArticleCategories', 'DONE', '{}' from articles where id % 4 = 0 order by 1`,
  `insert into digests (id, uuid, title, created_at, updated_at)
   select id / 200, gen_random_uuid(), 'Digest ' || id / 200, listed_at, listed_at from articles where id % 200 = 0;
   select setval('digests_id_seq', max(id)) from digests;
   insert into digest_entries (digest_id, article_id, position) select id, id * 200 - n, n from digests, generate_series(0, 19) n;
   insert into assignments (digest_id, author_id, status, reason, created_at, due_at, closed_at)
   select id, 2 + id % 20, 'COMPLETED', '', created_at, created_at, created_at from digests where id > 10`,
];
