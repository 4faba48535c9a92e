import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSchema, LoneAnonymousOperationRule, parse, specifiedRules, validate } from 'graphql';
import { expect, test } from 'vitest';
import { ensureAdmin } from '../../src/accounts/index.js';
import { readSdl } from '../../src/api/graphql/sdl.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { serve } from '../support/loopback.js';

const PAGES = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : [])),
];
const FEED = `<rss version="2.0"><channel><title>Valley Post</title><language>en</language>
  <item><title>Footbridge opens over the weir</title><link>https://post.example.org/bridge</link>
  <description>The footbridge joins the school to the station.</description></item></channel></rss>`;

const read = (page) => readFileSync(page, 'utf8');
const examplesIn = (page) => [...read(page).matchAll(/```graphql\n(.*?)```/gs)].map(([, example]) => example);

function anchorsIn(page) {
  return [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

test("the API guide's examples run in order", async () => {
  const password = 'a long password';
  const app = await startTestApp({ GLEANER_ADMIN_PASSWORD: password });
  await ensureAdmin(app.ctx);
  const author = await app.signInAs('AUTHOR');
  const url = await serve((_request, response) => response.end(FEED));
  const callers = { Write: author, Submit: author, Read: app.visitor };

  const answers = {};
  for (const example of examplesIn('docs/api.md')) {
    const caller = callers[/^\w+ (\w*)/.exec(example)[1]] ?? graphqlClient(app.origin, answers.login?.token);
    const variables = {
      password,
      url,
      sourceId: answers.addSource?.id,
      assignmentId: answers.distributeDigests?.[0].id,
      articleId: answers.createArticle?.id,
    };
    Object.assign(answers, await caller.ask(example, variables));
  }
  expect(answers.createDigest.entries).toHaveLength(1);
  expect(answers.article.html).toContain('<strong>bridge</strong>');
  expect(answers.articles.nodes).toContainEqual(expect.objectContaining({ source: { name: 'Valley Post' } }));
});

test('every operation in the docs fits the schema', () => {
  const schema = buildSchema(readSdl());
  const operations = PAGES.flatMap(examplesIn).filter((example) =>
    /^(\{|query|mutation|subscription)/.test(example),
  );
  // One example may show several steps.
  const rules = specifiedRules.filter((rule) => rule !== LoneAnonymousOperationRule);
  expect(operations.length).toBeGreaterThan(20);
  expect(operations.flatMap((operation) => validate(schema, parse(operation), rules)).map(String)).toEqual(
    [],
  );
});

test('every link between pages leads somewhere', () => {
  const broken = [];
  for (const page of PAGES) {
    for (const [link, file, anchor] of read(page).matchAll(/\]\(([\w./-]*)(?:#([\w-]+))?\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      if (!existsSync(target) || (anchor && !anchorsIn(target).includes(anchor))) {
        broken.push(`${page} ${link}`);
      }
    }
  }
  expect(broken).toEqual([]);
});
