import type { Client } from '../support/app.js';

export const UPDATE =
  'mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { slug version } }';

export async function read(client: Client, id: string, selection: string) {
  return (await client.ask(`{ article(id: ${id}) { ${selection} } }`)).article;
}

/** Edits the article's present version. */
export async function edit(client: Client, id: string, input: object) {
  const { version } = await read(client, id, 'version');
  return (await client.ask(UPDATE, { id, input: { baseVersion: version, ...input } })).updateArticle;
}
