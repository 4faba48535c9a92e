import { startTestApp, type Client } from './app.js';

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

export const CREATE_DIGEST = 'mutation ($input: CreateDigestInput!) { createDigest(input: $input) { id } }';
export const CREATE_ARTICLE =
  'mutation ($input: CreateArticleInput!) { createArticle(input: $input) { id } }';

/** The text of a mutation whose only argument is an id. */
export function step(name: string, id: string, selection = 'id') {
  return `mutation { result: ${name}(id: "${id}") { ${selection} } }`;
}

/** A text that shares no run of words with one of another seed. */
export function prose(seed: string) {
  return Array.from({ length: 80 }, (_, position) => `${seed}${position}`).join(' ');
}

/** A server with a moderator, and that moderator's everyday actions. */
export async function startNewsroom(settings?: Record<string, string>) {
  const app = await startTestApp(settings);
  const moderator = await app.signInAs('MODERATOR');

  // The same request twice would make one draft or digest, so later ones get a number.
  const counts = new Map<string, number>();
  function numbered(title: string, ...request: unknown[]) {
    const key = JSON.stringify([title, request]);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count === 1 ? title : `${title} ${count}`;
  }

  async function draft(author: Client, input: object = {}): Promise<string> {
    const data = await author.ask(CREATE_ARTICLE, {
      input: { title: numbered('A story', author.token, input), html: '<p>Some words.</p>', ...input },
    });
    return data.createArticle.id;
  }

  return {
    ...app,
    moderator,
    draft,
    async publish(author: Client, input: object = {}) {
      const id = await draft(author, input);
      await author.ask(step('submitArticle', id));
      await moderator.ask(step('publishArticle', id));
      return id;
    },
    async digest(input: object = {}): Promise<string> {
      return (await moderator.ask(CREATE_DIGEST, { input: { title: numbered('A digest', input), ...input } }))
        .createDigest.id;
    },
    async category(name: string, parentId?: string): Promise<string> {
      const create = 'mutation ($input: CreateCategoryInput!) { createCategory(input: $input) { id } }';
      return (await moderator.ask(create, { input: { name, parentId } })).createCategory.id;
    },
    categorise: (articleId: string, categoryId: string) =>
      moderator.ask(
        `mutation { setArticleCategories(articleId: ${articleId}, categoryIds: [${categoryId}]) { id } }`,
      ),
    async assign(digestId: string, authorId: string): Promise<string> {
      const data = await moderator.ask(
        `mutation { assignDigest(digestId: ${digestId}, authorId: ${authorId}) { id } }`,
      );
      return data.assignDigest.id;
    },
    async distribute(): Promise<
      { id: string; reason: string; digest: { id: string }; author: { id: string } }[]
    > {
      const data = await moderator.ask(
        'mutation { distributeDigests { id reason digest { id } author { id } } }',
      );
      return data.distributeDigests;
    },
  };
}
