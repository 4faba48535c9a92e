import { expect, test } from 'vitest';
import { graphqlClient } from '../support/app.js';
import { gleaner, gleanerServe } from '../support/cli.js';
import { unopenedDatabase } from '../support/database.js';
import { serve } from '../support/loopback.js';
import { startProxy } from '../support/proxy.js';

const FEED = `<rss version="2.0"><channel><title>Valley Post</title>
  <item><title>Footbridge opens over the weir</title><link>https://post.example.org/bridge</link>
    <pubDate>Mon, 03 Jun 2024 09:00:00 CEST</pubDate>
    <description>&lt;p onclick="x()"&gt;The footbridge joins the school to the station.&lt;/p&gt;</description></item>
  <item><title>Orchards expect an early harvest</title><link>https://post.example.org/orchards</link>
    <pubDate>Sun, 02 Jun 2024 09:00:00 GMT</pubDate>
    <description>A warm spring has brought the cherries on by two weeks.</description></item>
</channel></rss>`;
const PROXY_LOGIN = { username: 'desk', password: 'p@ss:w%rd=;' };
const PASSWORD = 'a long enough password';

async function signIn(origin: string, email: string, password: string) {
  const { login } = await graphqlClient(origin).ask(
    'mutation ($email: String!, $password: String!) { login(email: $email, password: $password) { token user { id } } }',
    { email, password },
  );
  return { ...graphqlClient(origin, login.token), id: login.user.id };
}

test('a gathered feed becomes a digest, an assignment and a published article that outlives a restart', async () => {
  const environment = { ...(await unopenedDatabase()), GLEANER_ALLOW_HOSTS: '127.0.0.1' };
  const site = await serve((_, response) => response.end(FEED));
  const proxy = await startProxy(PROXY_LOGIN);
  const server = await gleanerServe(environment);
  const visitor = graphqlClient(server.origin);

  // The admin signs in with the printed password, hires the staff and adds a feed behind a proxy.
  const [, adminEmail, adminPassword] = /admin is (\S+) with the password (\S+)/.exec(server.output.stderr)!;
  const admin = await signIn(server.origin, adminEmail, adminPassword);
  async function hire(name: string, role: string) {
    const input = { name, role, email: `${name}@example.org`, password: PASSWORD };
    await admin.ask('mutation ($input: CreateUserInput!) { createUser(input: $input) { id } }', { input });
    return signIn(server.origin, input.email, PASSWORD);
  }
  const moderator = await hire('moderator', 'MODERATOR');
  const idleAuthor = await hire('idle', 'AUTHOR');
  const author = await hire('author', 'AUTHOR');
  const reader = await hire('reader', 'READER');

  const { addProxy } = await admin.ask(
    'mutation ($input: AddProxyInput!) { addProxy(input: $input) { id } }',
    {
      input: { name: 'Office', host: proxy.host, port: proxy.port, ...PROXY_LOGIN },
    },
  );
  const { addSource } = await admin.ask(
    'mutation ($input: AddSourceInput!) { addSource(input: $input) { id } }',
    {
      input: { adapter: 'rss', url: `${site}/feed`, proxyId: addProxy.id, schedule: '0 0 29 2 *' },
    },
  );
  expect(
    await admin.ask(`mutation { runSource(id: ${addSource.id}) { status found stored error } }`),
  ).toEqual({
    runSource: { status: 'SUCCEEDED', found: 2, stored: 2, error: null },
  });
  expect(proxy.requests).toEqual([{ method: 'GET', target: `${site}/feed`, login: 'desk:p@ss:w%rd=;' }]);

  // Staff see what was gathered; visitors do not.
  const found = await moderator.ask(
    '{ search(query: "footbridges") { nodes { publishedAt html source { name } } } }',
  );
  expect(found.search.nodes).toEqual([
    {
      publishedAt: '2024-06-03T07:00:00.000Z',
      html: '<p>The footbridge joins the school to the station.</p>',
      source: { name: 'Valley Post' },
    },
  ]);
  expect((await visitor.ask('{ articles { totalCount } }')).articles.totalCount).toBe(0);

  // A digest is assigned, written up, published and rated.
  const createDigest = async (title: string) =>
    (
      await moderator.ask(`mutation {
        createDigest(input: { title: "${title}", filter: { sourceId: ${addSource.id} } }) { id entries { annotation } }
      }`)
    ).createDigest;
  const digest = await createDigest('The valley');
  expect(digest.entries.map((entry) => entry.annotation)).toEqual([
    'The footbridge joins the school to the station.',
    'A warm spring has brought the cherries on by two weeks.',
  ]);
  await moderator.ask(`mutation { assignDigest(digestId: ${digest.id}, authorId: ${author.id}) { id } }`);
  const [assignment] = (await author.ask('{ assignments { nodes { id } } }')).assignments.nodes;
  expect((await idleAuthor.ask('{ assignments { nodes { id } } }')).assignments.nodes).toEqual([]);

  const { createArticle: draft } = await author.ask(
    'mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }',
    {
      input: {
        title: 'A shorter walk and an earlier summer',
        html: '<p>Children now reach their lessons without crossing the main road, past trees already red with fruit.</p>',
        assignmentId: assignment.id,
      },
    },
  );
  await author.ask(`mutation { submitArticle(id: ${draft.id}) { id } }`);
  expect(await visitor.ask(`{ article(id: ${draft.id}) { id } }`)).toEqual({ article: null });
  await moderator.ask(`mutation { publishArticle(id: ${draft.id}) { id } }`);
  await reader.ask(`mutation { rateArticle(id: ${draft.id}, stars: 5) { id } }`);

  // The better rating wins the next digest.
  await createDigest('The valley again');
  expect(await moderator.ask('mutation { distributeDigests { author { id } } }')).toEqual({
    distributeDigests: [{ author: { id: author.id } }],
  });

  // Commands work beside the server, and everything is still there after it restarts.
  expect((await gleaner(['search', 'lessons'], environment)).stdout).toContain('A shorter walk');
  const stopped = await server.stop();
  expect(stopped.status).toBe(0);
  expect(stopped.stderr).not.toContain(PROXY_LOGIN.password);
  const restarted = await gleanerServe(environment);
  expect(restarted.output.stderr).not.toContain('password');
  expect(
    await graphqlClient(restarted.origin).ask('{ articles { nodes { title author { name } } } }'),
  ).toEqual({
    articles: { nodes: [{ title: 'A shorter walk and an earlier summer', author: { name: 'author' } }] },
  });
  expect(
    (await graphqlClient(restarted.origin, author.token).ask('{ me { rating } }')).me.rating,
  ).toBeGreaterThan(50);
}, 120_000);
