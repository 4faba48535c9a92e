// The SQL counterpart of .dependency-cruiser.js: a folder names only its own tables and those of the folders before it.
import { readdirSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';

/** The tables and views of each folder. Later folders may read and write them. */
const TABLES_BY_FOLDER = {
  'platform/':
    'attempts deliveries leases migrations recent_creations seen_versions settings small_tables tasks',
  'accounts/': 'api_keys mailed_tokens sessions users',
  'articles/': `articles article_media article_purchases articles_in_use category_listings media media_in_use
    stale_articles triaged_articles`,
  'intake/': 'crawls front_pages ledger_entries proxies sightings source_runs sources story_links',
  'pipeline/': `arrivals article_analyses article_entities categories category_concepts category_corrections
    category_guesses category_model copy_corrections dictionary_terms entities entity_types fingerprints gazetteer_state
    passes search_entries search_postings search_recent_postings search_state search_words source_categories stop_words stories
    story_terms term_frequencies topic_articles topic_judgments topic_matches topics`,
  'import-export/': 'term_concepts upload_chunks',
  'discovery/search/': 'latent_spaces latent_vectors',
  'discovery/topics/': 'topic_crawlers',
  'newsroom/digests/': 'digest_entries digest_plans digests plan_articles',
  'newsroom/periodicals/': 'periodical_entries periodical_images periodical_purchases periodicals',
  'newsroom/notices/': 'notices',
  'newsroom/assignments/':
    'assignment_articles assignments author_profiles digest_demand finished_digests topic_demand',
  'newsroom/editorial/': `article_slugs article_uses credits last_published preview_links reviews revision_images
    revisions scheduled_articles submissions trash uploaded_images`,
  'audience/comments/': 'comments spam_verdicts',
  'audience/orders/': 'orders',
  'audience/delivery/':
    'digest_mailings digest_readers sent_digests subscription_articles subscriptions webhooks',
  'audience/votes/': 'votes',
  'audience/statistics/': 'daily_views missed_searches readings view_marks view_salts',
  'audience/ratings/': 'rating_history track_records',
  'audience/suggested-digests/': 'digest_suggestions',
  'operations/': 'audit_entries',
  'app/': 'host_turns',
};

const OWNERS = new Map(
  Object.entries(TABLES_BY_FOLDER).flatMap(([folder, tables]) =>
    tables.split(/\s+/).map((table) => [table, `src/${folder}`] as const),
  ),
);

/** The import rules have one entry for each folder, in the order in which data flows. */
async function readFolderOrder(): Promise<string[]> {
  const rules = (await import(pathToFileURL('.dependency-cruiser.js').href)) as {
    default: { forbidden: { from: { path?: string } }[] };
  };
  return rules.default.forbidden.flatMap(({ from }) => from.path?.slice('^'.length) ?? []);
}

function stringsIn(node: ts.Node): string[] {
  const strings = ts.isStringLiteralLike(node) ? [node.text] : [];
  if (ts.isTemplateExpression(node)) {
    strings.push(
      [node.head, ...node.templateSpans.map((span) => span.literal)].map(({ text }) => text).join('?'),
    );
  }
  node.forEachChild((child) => void strings.push(...stringsIn(child)));
  return strings;
}

/** A plain word such as "orders" also stands in messages and names columns, so it counts only where SQL takes a table. */
function tablesIn(text: string): string[] {
  const isSql = /\b(select|insert into|delete from|update \w+( \w+)? set|where|join)\b/.test(text);
  const isTableIn = (table: string): boolean =>
    table.includes('_')
      ? new RegExp(`\\b${table}\\b`).test(text)
      : isSql && new RegExp(`\\b(from|join|into|update|using|from \\w+( \\w+)?,)\\s+${table}\\b`).test(text);
  return [...OWNERS.keys()].filter((table) => isTableIn(table) && !text.includes(`${table} as (`));
}

function tablesNamedBy(source: string): string[] {
  const strings = stringsIn(ts.createSourceFile('source.ts', source, ts.ScriptTarget.Latest));
  return [...new Set(strings.flatMap((text) => (/[ _]/.test(text) ? tablesIn(text) : [])))];
}

test('every table belongs to a folder, and every listed table exists', async () => {
  const { ctx } = await startTestApp();
  const tables = await ctx.db.query<{ name: string }>(
    "select table_name as name from information_schema.tables where table_schema = 'public'",
  );
  expect(tables.map(({ name }) => name).sort()).toEqual([...OWNERS.keys()].sort());
  expect(await readFolderOrder()).toEqual(expect.arrayContaining([...new Set(OWNERS.values())]));
});

test('tables are found in SQL, and not in comments, messages or the names of subqueries', () => {
  const source = [
    '// select from votes',
    "refuse('It comes from sources that are paused.');",
    'query(`with topics as (select from ${table} t join orders o) select from topics, comments, digest_plans`);',
  ];
  expect(tablesNamedBy(source.join('\n')).sort()).toEqual(['comments', 'digest_plans', 'orders']);
});

test('no SQL names a table of a later folder', async () => {
  const folders = await readFolderOrder();
  const placeOf = (path: string): number => folders.findIndex((folder) => path.startsWith(folder));
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((path) => `src/${path.replaceAll('\\', '/')}`)
    .filter((path) => path.endsWith('.ts') && !path.startsWith('src/console/'));

  const faults = files.flatMap((file) =>
    tablesNamedBy(readFileSync(file, 'utf8'))
      .filter((table) => placeOf(OWNERS.get(table) ?? '') > placeOf(file))
      .map((table) => `${file} names ${table}, which belongs to ${OWNERS.get(table)}`),
  );
  expect(faults).toEqual([]);
});
