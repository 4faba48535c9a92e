// A query reads only the columns behind the fields that it selects, so a resolver that needs another would get undefined.
import {
  getNamedType,
  isLeafType,
  isRequiredArgument,
  type GraphQLField,
  type GraphQLObjectType,
} from 'graphql';
import { expect, test, vi } from 'vitest';
import { createSchema } from '../../src/api/graphql/schema.js';
import { isArticleColumn } from '../../src/articles/index.js';
import { STORY, startNewsroom } from '../gathering/newsroom.js';
import { givenArticles } from '../support/articles.js';
import { headersOf } from '../support/callers.js';
import { png } from '../support/images.js';
import { CREATE_ARTICLE, step } from '../support/newsroom.js';

/** The row, except that reading a column which was not selected throws. */
function strict(row: object): object {
  return new Proxy(row, {
    get(_, name) {
      if (typeof name === 'string' && isArticleColumn(name) && !(name in row)) {
        throw new Error(
          `"${name}" was not selected. Add it to COLUMNS_BEHIND_FIELD in article-selection.ts.`,
        );
      }
      return Reflect.get(row, name);
    },
  });
}

function selectionOf({ name, args, type }: GraphQLField<unknown, unknown>): string {
  const required = args.filter(isRequiredArgument).map((argument) => `${argument.name}: 20`);
  return `${name}${required.length > 0 ? `(${required})` : ''} ${isLeafType(getNamedType(type)) ? '' : '{ __typename }'}`;
}

test('each field of Article, selected alone, has the columns that it reads', async () => {
  const room = await startNewsroom({ GLEANER_CACHE_MB: '0' });
  const { admin, ctx } = room;
  // Between them, these take each resolver down its branches.
  await (await room.addFeed([{ title: 'Harbour', text: STORY }], { public: true })).gather();
  const [gathered] = await room.articles();
  const upload = await fetch(`${room.origin}/media`, {
    method: 'POST',
    body: png(4, 4),
    headers: headersOf(admin),
  });
  const image = await upload.json();
  const { createArticle: written } = await admin.ask(CREATE_ARTICLE, {
    input: { title: 'Ferries', html: `<p>Some words.</p><img src="${image.url}">` },
  });
  await admin.ask(step('submitArticle', written.id));
  const [copyId] = await givenArticles(room, [
    {
      title: 'Harbour',
      text: STORY,
      imageUrl: image.url,
      media: [{ ...image, originalUrl: image.url, alt: '' }],
    },
  ]);

  const { prepared } = Object.getPrototypeOf(ctx.db);
  vi.spyOn(ctx.db, 'prepared').mockImplementation(async function (this: unknown, sql, values) {
    const rows = await prepared.call(this, sql, values);
    return sql.startsWith('select a.id as "id"') ? rows.map(strict) : rows;
  });
  const [row] = await ctx.db.prepared<{ title: string }>('select a.id as "id" from articles a');
  expect(() => row!.title).toThrow('was not selected');

  const faults: string[] = [];
  for (const field of Object.values((createSchema().getType('Article') as GraphQLObjectType).getFields())) {
    for (const id of [gathered.id, written.id, copyId]) {
      const { errors = [] } = await admin.send(`{ article(id: ${id}) { ${selectionOf(field)} } }`);
      if (errors.length > 0) faults.push(`${field.name}: ${errors[0].message}`);
    }
  }
  expect(faults).toEqual([]);
  const statements = vi.mocked(ctx.db.prepared).mock.calls.map(([sql]) => sql);
  expect(statements).toContainEqual(expect.stringMatching(/^select a\.id as "id", a\.title as "title" from/));
});
