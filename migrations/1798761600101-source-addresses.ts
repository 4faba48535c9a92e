// Takes sources' addresses out of what was stored with links resolved against them.
import { cloneDeepWith } from 'es-toolkit/object';
import { escapeRegExp } from 'es-toolkit/string';
import type { MigrationInterface, QueryRunner } from 'typeorm';

const MASK = '***';
const ROWS_AT_ONCE = 200;
const LINK = /https?:\/\/[^\s"<>]*[^\s"'<>.,;:!?)]/gi;

interface Source {
  id: string;
  adapter: string;
  /** With a mask for each part that was taken for a secret. */
  url: string;
}

type Row = { id: string } & Record<string, unknown>;

/** Where a source's links may be: the table, which of its rows, and their columns. */
const PLACES = [
  [
    'articles',
    'source_ids @> array[$1::bigint]',
    'url, external_id, title, html, text, summary, image_url, pdf_url, enclosures, media',
  ],
  ['sightings', 'source_id = $1', 'own_version'],
  ['source_runs', 'source_id = $1', 'error, skipped'],
  ['sources', 'id = $1', 'name, last_error'],
] as const;

function patternOf(masked: string): string {
  return masked.split(MASK).map(escapeRegExp).join('[^/&]*');
}

/**
 * A stored link does not say whether it was relative. Rewriting all below a feed's folder would break those of
 * every blog at /news/feed.xml, so it is done only where a folder's name is long and no row of words.
 */
function isMadeUp(segment: string): boolean {
  const isRowOfWords = /^[a-z\d]{1,15}(?:[-_.][a-z\d]{1,15})+$/.test(segment);
  return segment.includes(MASK) || (/^[\w.=-]{16,}$/.test(segment) && !isRowOfWords);
}

/** Null if the address has nothing to hide. Any link that `mend` changes holds `needle`. */
function menderOf({
  adapter,
  url,
}: Source): { needle: string; mend(link: string, page: string | null): string } | null {
  const { host, pathname, search } = new URL(url);
  if (pathname === '/' && search === '') return null;
  const isPage = adapter === 'crawler' || adapter === 'html-list';
  const segments = pathname.split('/');
  const keyPlace = isPage ? -1 : segments.findIndex(isMadeUp);
  const isKnownKey = segments[keyPlace]?.includes(MASK);
  const ownPath = new RegExp(`^${patternOf(pathname)}$`);
  const keyFolder = keyPlace > 0 && new RegExp(`^${patternOf(segments.slice(0, keyPlace + 1).join('/'))}/`);
  const folder = new RegExp(`^${patternOf(pathname.replace(/[^/]*$/, ''))}`);
  const parameters = search.slice(1).split('&').filter(Boolean);
  // Links inherited the query without the parameters that were taken for keys.
  const inherited = parameters.filter((parameter) => !parameter.includes(MASK)).join('&');

  function isOwnQuery(query: string): boolean {
    if (isKnownKey || query === inherited) return true;
    if (parameters.length === 0) return keyPlace > 0;
    return parameters.every((parameter) => new RegExp(`(?:^|&)${patternOf(parameter)}(?:&|$)`).test(query));
  }

  return {
    needle: host + (keyPlace > 0 ? segments.slice(0, keyPlace + 1).join('/') : pathname).split(MASK)[0],
    mend(link, page) {
      const found = URL.parse(link);
      if (found?.host !== host || (found.pathname === '/' && found.search === '')) return link;
      const site = `${found.origin}/`;
      if (ownPath.test(found.pathname) && isOwnQuery(found.search.slice(1).replaceAll('&amp;', '&'))) {
        return (page?.replace(/#.*/, '') ?? site) + found.hash;
      }
      if (!keyFolder || !keyFolder.test(found.pathname)) return link;
      // A folder that the story itself lies in is more likely a section with a long name.
      if (!isKnownKey && (!page || keyFolder.test(new URL(page).pathname))) return link;
      const rest = found.pathname.replace(folder.test(found.pathname) ? folder : keyFolder, '');
      return new URL(`./${rest}${found.search}${found.hash}`, page ?? site).href;
    },
  };
}

/** The entry then counts as edited, so links that its publisher had spelt out come back while the feed lists it. */
async function forgetFingerprint(runner: QueryRunner, source: Source, articleId: string): Promise<void> {
  await runner.query('update sightings set fingerprint = -id where source_id = $1 and article_id = $2', [
    source.id,
    articleId,
  ]);
}

async function mendRowsOf(runner: QueryRunner, source: Source): Promise<void> {
  const mender = menderOf(source);
  if (!mender) return;
  for (const [table, condition, columns] of PLACES) {
    for (let lastId: string | undefined = '0'; lastId !== undefined;) {
      const rows: Row[] = await runner.manager.query<Row[]>(
        `select id, ${columns} from ${table}
         where ${condition} and id > $2 and strpos(concat_ws(' ', ${columns}), $3) > 0
         order by id limit ${ROWS_AT_ONCE}`,
        [source.id, lastId, mender.needle],
      );
      for (const row of rows) {
        const url = typeof row.url === 'string' && URL.canParse(row.url) ? mender.mend(row.url, null) : null;
        const mended = JSON.stringify(
          cloneDeepWith(row, (value) => {
            if (typeof value !== 'string') return undefined;
            return value === row.url ? (url ?? value) : value.replace(LINK, (link) => mender.mend(link, url));
          }),
        );
        if (mended === JSON.stringify(row)) continue;
        await runner.query(
          `update ${table} set (${columns}) = (select ${columns} from jsonb_populate_record(null::${table}, $2))
           where id = $1`,
          [row.id, mended],
        );
        if (table === 'articles') await forgetFingerprint(runner, source, row.id);
      }
      lastId = rows.length === ROWS_AT_ONCE ? rows.at(-1)?.id : undefined;
    }
  }
}

export class SourceAddresses1798761600101 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    const sources = await runner.manager.query<Source[]>(
      "select id, adapter, url from sources union select id, adapter, added_url from sources where added_url like '%***%'",
    );
    for (const source of sources) await mendRowsOf(runner, source);
    await runner.query(`
      update sources set url = regexp_replace(url, '^(https?://)(?:[^/]*@)?([^/]*).*', '\\1\\2/***'),
        added_url = regexp_replace(added_url, '^(https?://)(?:[^/]*@)?([^/]*).*', '\\1\\2/***')
      where sealed is not null and url || added_url like '%***%';
      -- Read in full at its next run, a feed puts right the links of every entry that it still lists.
      update sources set memory = (memory::jsonb - 'bodyHash' - 'fetchedAt')::text
      where adapter = 'rss' and sealed is null;
      -- Finds an item whose headline, link and id were corrected together.
      create index sightings_by_text_key on sightings (text_key, id) where text_key is not null;
    `);
  }

  /** The mended rows serve the earlier release as they are. */
  async down(runner: QueryRunner): Promise<void> {
    await runner.query('drop index sightings_by_text_key');
  }
}
