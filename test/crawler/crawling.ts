import { startTestApp } from '../support/app.js';

const ADD = 'mutation($input: AddSourceInput!) { addSource(input: $input) { id } }';

/** An app with one source, and the means to run it and see what it stored. */
export async function givenSource(url: string, input: object = {}, settings: Record<string, string> = {}) {
  const app = await startTestApp(settings);
  const admin = await app.signInAs('ADMIN');
  const { id } = (await admin.ask(ADD, { input: { adapter: 'crawler', url, ...input } })).addSource;
  const articles = async (fields = 'title url text') =>
    (await admin.ask(`{ articles(first: 100, filter: { includeDuplicates: true }) { nodes { ${fields} } } }`))
      .articles.nodes;
  return {
    app,
    admin,
    id,
    articles,
    titles: async () => (await articles()).map((article: { title: string }) => article.title).sort(),
    run: async () =>
      (await admin.ask(`mutation { runSource(id: ${id}) { error stored updated skipped { url reason } } }`))
        .runSource,
  };
}

export const link = (href: string, text: string) => `<a href="${href}">${text}</a>`;
export const teaser = (href: string, headline: string) => `<div><h2>${link(href, headline)}</h2></div>`;
export const count = (requests: string[], pattern: RegExp) =>
  requests.filter((path) => pattern.test(path)).length;
