import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { groupBy } from 'es-toolkit/array';
import { buildSchema, parse, validate } from 'graphql';
import { expect, test } from 'vitest';
import { ensureAdmin } from '../../src/accounts/index.js';
import { readSdl } from '../../src/api/graphql/sdl.js';
import { readConfig, unknownVariables } from '../../src/platform/config.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { gleaner } from '../support/cli.js';
import { serve } from '../support/loopback.js';

const MANUAL = readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []));
const PAGES = ['README.md', 'CONTRIBUTING.md', ...MANUAL];
/** Later examples use what earlier ones made. */
const READING_ORDER = ['api', 'sources', 'analysis', 'editorial', 'search', 'readers', 'getting-started'];
const FEED = `<rss version="2.0"><channel><title>Valley Post</title><language>en</language>
  <item><title>Footbridge opens over the weir</title><link>https://post.example.org/bridge</link>
  <description>The footbridge joins the school to the station.</description></item></channel></rss>`;
const WORKS = JSON.stringify({ data: { works: [{ name: 'Tides', links: [{ href: '/tides' }] }] } });

const read = (page: string): string => readFileSync(page, 'utf8');
const capturesIn = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, capture]) => capture);
const examplesIn = (page: string): string[] => capturesIn(read(page), /```graphql\n(.*?)```/gs);

function anchorsIn(page: string): string[] {
  const prose = read(page).replace(/```.*?```/gs, '');
  return capturesIn(prose, /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** The names of the environment variables that Gleaner takes. */
function settingNames(): string[] {
  const source = read('src/platform/config.ts') + read('src/platform/rate-limit-settings.ts');
  return capturesIn(source, /(?:^ {2}|\[\s*')([A-Z_]{4,})(?:: |',)/gm).concat(
    'HTTP_PROXY',
    'HTTPS_PROXY',
    'NO_PROXY',
  );
}

test("the manual's examples run in order", async () => {
  const password = 'a long password';
  const app = await startTestApp({ GLEANER_ADMIN_PASSWORD: password });
  await ensureAdmin(app.ctx);
  const author = await app.signInAs('AUTHOR');
  const reader = await app.signInAs('READER');
  const site = await serve(({ url }, response) => response.end(url.startsWith('/works') ? WORKS : FEED));
  // By the operation's name. The admin sends the rest.
  const callers = {
    Latest: app.visitor,
    Read: app.visitor,
    Write: author,
    Submit: author,
    React: reader,
    Comment: reader,
    Subscribe: reader,
    Buy: reader,
  };

  const answers = {};
  const examples = READING_ORDER.flatMap((page) => examplesIn(`docs/${page}.md`));
  for (const example of examples.filter((text) => !text.startsWith('subscription'))) {
    const caller =
      callers[/^\w+ (\w*)/.exec(example)?.[1]] ?? graphqlClient(app.origin, answers.login?.token);
    const variables = {
      password,
      sourceId: answers.addSource?.id,
      assignmentId: answers.distributeDigests?.[0].id,
      articleId: answers.createArticle?.id,
      topicId: answers.createTopic?.id,
    };
    Object.assign(answers, await caller.ask(example.replaceAll('https://example.org', site), variables));
  }
  expect(examples, 'A page with examples belongs in READING_ORDER.').toHaveLength(
    MANUAL.flatMap(examplesIn).length,
  );
  expect(answers.runSource).toEqual({ stored: 1, error: null });
  expect(answers.previewSource).toEqual({ found: 1, error: null });
  expect(answers.createDigest.entries).toHaveLength(1);
  expect(answers.article.html).toContain('<strong>bridge</strong>');
  expect(answers.articles.nodes).toContainEqual(expect.objectContaining({ source: { name: 'Valley Post' } }));
});

test('every operation in the docs fits the schema', () => {
  const schema = buildSchema(readSdl());
  const operations = PAGES.flatMap(examplesIn).filter((example) =>
    /^(\{|query|mutation|subscription)/.test(example),
  );
  expect(operations.length).toBeGreaterThan(20);
  expect(operations.flatMap((operation) => validate(schema, parse(operation))).map(String)).toEqual([]);
});

test('every link between pages leads somewhere', () => {
  const broken = [];
  for (const page of [...PAGES, 'CHANGELOG.md']) {
    for (const [link, file, anchor] of read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(target) || (anchor && !anchorsIn(target).includes(anchor))) {
        broken.push(`${page} ${link}`);
      }
    }
  }
  expect(broken).toEqual([]);
});

test('the README links to every page of the manual', () => {
  expect(MANUAL.filter((page) => !read('README.md').includes(`](${page})`))).toEqual([]);
});

test('the settings page lists exactly the settings that exist', () => {
  const firstCells = capturesIn(read('docs/settings.md'), /^\| (`.*?)\|/gm);
  const listed = firstCells.flatMap((cell) => capturesIn(cell, /`(\w+)`/g));
  expect(listed.toSorted()).toEqual(settingNames().toSorted());
});

test('the defaults on the settings page are the real ones', () => {
  const rows = [...read('docs/settings.md').matchAll(/^\| `(\w+)` +\| `?([^\s`|]+)/gm)];
  const defaults = Object.fromEntries(rows.map(([, name, value]) => [name, value.replace(',', '')]));
  expect(rows.length).toBeGreaterThan(20);
  expect(readConfig(defaults)).toEqual(readConfig({}));
});

test('every variable that the manual names exists', () => {
  const names = MANUAL.flatMap((page) => capturesIn(read(page), /\b(GLEANER_[A-Z_]+)/g));
  expect(unknownVariables(Object.fromEntries(names.map((name) => [name, ''])))).toEqual([]);
});

test('the manual shows every command, and only commands and options that exist', async () => {
  const uses = MANUAL.flatMap((page) => [
    ...read(page).matchAll(/(?<=^|[` ])gleaner ((?:ontology )?[a-z][a-z-]*)([^`#\n]*)/gm),
  ]);
  const usesByCommand = groupBy(uses, ([, command]) => command);
  const commands = capturesIn((await gleaner(['--help'])).stdout, /^ {2}([a-z][a-z-]*)/gm);
  expect(new Set(uses.map(([, command]) => command.split(' ')[0]))).toEqual(new Set(commands));

  for (const [command, lines] of Object.entries(usesByCommand)) {
    const options = lines.flatMap(([, , rest]) => capturesIn(rest, / (--[a-z-]+)/g));
    if (options.length === 0) continue;
    const { stdout: help } = await gleaner([...command.split(' '), '--help']);
    expect(options.filter((option) => !help.includes(`${option} `))).toEqual([]);
  }
});
