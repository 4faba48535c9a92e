import { expect, test } from 'vitest';
import { createIssue } from '../periodicals/support.js';
import { graphqlClient, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { headersOf, keyOf, until, watch } from '../support/callers.js';
import { png } from '../support/images.js';
import { prose, startNewsroom } from '../support/newsroom.js';

const statusOf = async (url: string) => (await fetch(url)).status;

/** A newsroom with an illustrated draft that has a preview link, a private article and a private issue. */
async function start() {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  const upload = await fetch(`${app.origin}/media`, {
    method: 'POST',
    body: png(),
    headers: headersOf(admin),
  });
  const draft = await app.draft(admin, { html: `<img src="${(await upload.json()).url}">` });
  await admin.ask(`mutation { createPreviewLink(articleId: ${draft}) { id } }`);
  let count = 0;
  async function gather(isPublic: boolean) {
    const title = `Item${count++}x`;
    await givenArticles(app, [{ title, text: prose(title), isPublic }]);
    await app.drainJobs();
    return title;
  }
  await gather(false);
  const issue = await createIssue(admin);

  async function linksOf(client: Client): Promise<string[]> {
    const { article, periodical } = await client.ask(`{
      article(id: ${draft}) { media { url } previewLinks { url } } periodical(id: ${issue.id}) { zipUrl } }`);
    return [article.media[0].url, article.previewLinks[0].url, periodical.zipUrl];
  }
  return { ...app, admin, draft, gather, linksOf };
}

test('each change to an account or key reaches requests, sockets and signed links at once', async () => {
  const app = await start();
  const { admin } = app;
  const update = (input: string) => (id) =>
    admin.ask(`mutation { updateUser(id: ${id}, input: { ${input} }) { id } }`);
  const changes = {
    disabled: update('disabled: true'),
    demoted: update('role: READER'),
    'given a password': update('password: "another one"'),
    revoked: (id) => admin.ask(`mutation { revokeApiKey(id: ${id}) }`),
    unchanged: update('name: "Night desk"'),
  };
  const cases = [];
  for (const [name, change] of Object.entries(changes)) {
    const client = await (name === 'revoked' ? keyOf(app, admin, 'MODERATOR') : app.signInAs('MODERATOR'));
    const seen = watch(app.origin, 'subscription { articleAdded { title } }', client.token);
    cases.push({ name, change, client, seen, links: await app.linksOf(client) });
  }
  await until(async () => {
    await app.gather(false);
    expect(cases.every(({ seen }) => seen.data.length > 0)).toBe(true);
  });

  const after = {};
  for (const { name, change, client, links } of cases) {
    expect(await Promise.all(links.map(statusOf)), name).toEqual([200, 200, 200]);
    await change(client.id);
    const { data, errors } = await client.send(`{ article(id: ${app.draft}) { title } }`);
    after[name] = [
      errors?.[0].extensions.code ?? data.article?.title,
      ...(await Promise.all(links.map(statusOf))),
    ];
  }
  const shutOut = ['UNAUTHENTICATED', 404, 404, 401];
  expect(after).toEqual({
    disabled: shutOut,
    demoted: [undefined, 404, 404, 401],
    'given a password': shutOut,
    revoked: shutOut,
    unchanged: ['A story', 200, 200, 200],
  });

  const [hidden, open] = [await app.gather(false), await app.gather(true)];
  for (const { name, seen } of cases) {
    const titles = () => seen.data.map(({ title }) => title);
    if (after[name][0] === 'UNAUTHENTICATED') {
      await until(() => expect(seen.end, name).toBe('UNAUTHENTICATED'));
    } else await until(() => expect(titles(), name).toContain(open));
    expect(titles().includes(hidden), name).toBe(name === 'unchanged');
  }
});

test('a signed link cannot be passed off as that of another holder', async () => {
  const app = await start();
  for (const link of await app.linksOf(app.moderator)) {
    for (const holder of [`user-${app.admin.id}`, 'anyone', 'key-1', 'user-x', '']) {
      const altered = new URL(link);
      altered.searchParams.set('for', holder);
      expect([401, 404]).toContain(await statusOf(altered.href));
    }
  }
});

test('a cached answer goes neither to a revoked key nor to another caller', async () => {
  const app = await start();
  await app.gather(true);
  const [key, staffKey] = [await keyOf(app, app.admin, 'READER'), await keyOf(app, app.admin, 'AUTHOR')];
  const query = '{ articles { totalCount } }';
  const counts = [];
  for (const client of [staffKey, key, app.visitor].flatMap((client) => [client, client, client])) {
    counts.push((await client.ask(query)).articles.totalCount);
  }
  expect(counts).toEqual([2, 2, 2, 1, 1, 1, 1, 1, 1]);
  await app.admin.ask(`mutation { revokeApiKey(id: ${key.id}) }`);
  for (const client of [key, graphqlClient(app.origin, 'glk_unknown')]) {
    expect((await client.refused(query)).code).toBe('UNAUTHENTICATED');
  }
});
