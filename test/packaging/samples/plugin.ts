import { defineAdapter, readDocument, z } from 'gleaner-cms';
import type { Publication, WebInfoParser } from 'gleaner-cms';

const parser: WebInfoParser = {
  parse: ({ bytes }) => ({ items: [{ title: new TextDecoder().decode(bytes).toUpperCase() }] }),
};

export async function firstDate(bytes: Uint8Array): Promise<Publication['publishedAt'] | undefined> {
  const { items } = await readDocument(bytes, { url: 'https://example.org/' });
  // @ts-expect-error This compiles only if the types have decayed to `any`.
  const wrong: number = items[0]?.title;
  return wrong ? items[0]?.publishedAt : null;
}

export default defineAdapter({
  name: 'shouting',
  description: 'A text file as one headline.',
  configSchema: z.strictObject({ times: z.int().default(1) }),
  source: {
    async *read({ connection, url, config, signal }) {
      // @ts-expect-error The settings have the types of their schema.
      const wrong: string = config.times;
      if (wrong) yield await connection.connect(url, { signal });
    },
  },
  parser,
});
