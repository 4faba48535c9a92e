import { expect, test } from 'vitest';
import { countStatements, startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';

const ADD =
  'mutation ($input: GazetteerEntryInput!) { addGazetteerEntry(input: $input) { id name aliases types } }';
const IMPORT =
  'mutation ($content: String!) { importGazetteer(content: $content) { saved problems { line } } }';
const TAG = `mutation ($id: ID!, $phrase: String!, $type: String, $entityId: ID) {
  tagPhrase(articleId: $id, phrase: $phrase, type: $type, entityId: $entityId) { id } }`;

async function newsroom(texts: (string | object)[]) {
  const app = await startTestApp();
  const articles = texts.map((text) => ({ title: '', ...(typeof text === 'string' ? { text } : text) }));
  return {
    app,
    ids: await givenArticles(app, articles),
    editor: await app.signInAs('MODERATOR'),
    entitiesOf: async (id?: string) =>
      (await app.visitor.ask(`{ article(id: ${id}) { entities { id name types } } }`)).article.entities,
    count: async (filter: string) =>
      (await app.visitor.ask(`{ articles(filter: { ${filter} }) { totalCount } }`)).articles.totalCount,
  };
}

test("mentions have offsets, and an entity's page gathers its articles in every language", async () => {
  const { app, ids, entitiesOf } = await newsroom([
    { title: 'Snow in Kyiv', text: 'We left Kyiv.' },
    'Він живе у Києві.',
  ]);
  const { article } = await app.visitor.ask(
    `{ article(id: ${ids[0]}) { mentions { part start end entity { name } } } }`,
  );
  expect(article.mentions).toEqual(
    ['TITLE', 'TEXT'].map((part) => ({ part, start: 8, end: 12, entity: { name: 'Kyiv' } })),
  );
  const [{ id }] = await entitiesOf(ids[1]);
  const { entity } = await app.visitor.ask(
    `{ entity(id: ${id}) { articleCount mentionCount names { text } articles { totalCount } } }`,
  );
  expect(entity).toEqual({
    articleCount: 2,
    mentionCount: 3,
    names: [{ text: 'Kyiv' }, { text: 'Києві' }],
    articles: { totalCount: 2 },
  });
});

test('a name that only private articles mention does not show', async () => {
  const { app, ids, editor, entitiesOf } = await newsroom([
    { text: 'We met Anna Samplova.', isPublic: false },
    'They call her Nightjar.',
  ]);
  const [{ id }] = (await editor.ask(`{ article(id: ${ids[0]}) { entities { id } } }`)).article.entities;
  const page = `{ entity(id: ${id}) { name articleCount names { text } } }`;
  expect((await app.visitor.ask(page)).entity).toBeNull();
  await editor.ask(TAG, { id: ids[1], phrase: 'Nightjar', entityId: id });
  await app.drainJobs();
  expect(await entitiesOf(ids[1])).toEqual([{ id, name: 'Nightjar', types: ['PERSON'] }]);
  expect((await app.visitor.ask(page)).entity).toEqual({
    name: 'Nightjar',
    articleCount: 1,
    names: [{ text: 'Nightjar' }],
  });
  expect((await editor.ask(page)).entity).toMatchObject({ name: 'Anna Samplova', articleCount: 2 });

  const facet = '{ search(query: "call") { facet(by: ENTITY) { label } } }';
  expect((await app.visitor.ask(facet)).search.facet).toEqual([{ label: 'Nightjar' }]);
  expect((await editor.ask(facet)).search.facet).toEqual([{ label: 'Anna Samplova' }]);
  const reader = await app.signInAs('READER');
  const { subscribe } = await reader.ask(
    `mutation { subscribe(input: { interest: { entityId: ${id} } }) { name } }`,
  );
  expect(subscribe.name).toBe('Nightjar');
});

test('a tag shows at once, reaches every past article, and goes with its entry', async () => {
  const texts = Array.from({ length: 205 }, (_, index) => `Note ${index} on the lantern keepers.`);
  const { app, ids, editor, entitiesOf, count } = await newsroom(texts);
  const admin = await app.signInAs('ADMIN');
  await admin.ask('mutation { createEntityType(name: "Guild", parent: "organization") { name } }');
  const tag = { id: ids[0], phrase: 'lantern keepers', type: 'guild' };
  expect((await (await app.signInAs('AUTHOR')).refused(TAG, tag)).code).toBe('FORBIDDEN');
  expect((await editor.refused(TAG, { ...tag, phrase: 'lant' })).code).toBe('BAD_USER_INPUT');
  const { id } = (await editor.ask(TAG, tag)).tagPhrase;
  expect(await entitiesOf(ids[0])).toEqual([{ id, name: 'lantern keepers', types: ['GUILD'] }]);
  await app.drainJobs();
  expect(await editor.ask('{ articlesAwaitingAnnotation }')).toEqual({ articlesAwaitingAnnotation: 0 });
  expect([await count('entityType: "ORGANIZATION"'), await count('entityType: "PERSON"')]).toEqual([
    await count(''),
    0,
  ]);

  const deleteType = 'mutation { deleteEntityType(name: "GUILD") }';
  expect((await admin.refused(deleteType)).code).toBe('CONFLICT');
  await editor.ask(`mutation { deleteGazetteerEntry(id: ${id}) }`);
  await app.drainJobs();
  expect(await count(`entityId: ${id}, includeDuplicates: true`)).toBe(0);
  expect(await admin.ask(deleteType)).toEqual({ deleteEntityType: true });
});

test('changes made in a row redo the articles with their names, in any form, and no others', async () => {
  const { app, ids, editor, entitiesOf } = await newsroom([
    'We left Kyiv.',
    'They met a lantern keeper.',
    'Ми говорили з ліхтарниками.',
    'वह दीपकंपनियों में है।',
    { title: 'The tide mills', text: '' },
    'We left Lviv.',
  ]);
  // Annotating the last article again would bring its mention back.
  await app.ctx.db.query(
    `update article_entities set mentions = '{}', forms = '{}', form_entity_ids = '{}' where article_id = $1`,
    [ids[5]],
  );
  const keepers = { name: 'lantern keepers', aliases: ['ліхтарник', 'दीपकंपनी'] };
  for (const input of [keepers, { name: 'tide mill' }, { name: 'Київ', types: ['PLACE', 'EVENT'] }]) {
    await editor.ask(ADD, { input });
  }
  await app.drainJobs();
  expect((await Promise.all(ids.map(entitiesOf))).map((found) => found.length)).toEqual([1, 1, 1, 1, 1, 0]);
  const { articles } = await editor.ask('{ articles(filter: { entityType: "EVENT" }) { nodes { id } } }');
  expect(articles.nodes).toEqual([{ id: ids[0] }]);

  const places = Array.from({ length: 70 }, (_, index) => `Sampleton ${index}`);
  await editor.ask(IMPORT, { content: ['name', ...places].join('\n') });
  await app.drainJobs();
  expect(await entitiesOf(ids[5])).toMatchObject([{ name: 'Lviv' }]);
});

test("entities' articles are paged, with as many statements for one entity as for several", async () => {
  const { app, ids } = await newsroom([
    'We left Kyiv.',
    'Snow fell on Kyiv, Lviv, Paris and Delhi.',
    { text: 'Nobody may know of Kyiv.', isPublic: false },
  ]);
  const query = `query ($id: ID!, $after: String) { article(id: $id) { entities { articles(first: 1, after: $after) {
    totalCount nodes { id text } pageInfo { hasNextPage endCursor } } } } }`;
  const pages = async (id?: string, after?: string) =>
    (await app.visitor.ask(query, { id, after })).article.entities;
  const [kyiv, lviv] = await pages(ids[1]);
  expect(kyiv.articles).toMatchObject({
    totalCount: 2,
    nodes: [{ id: ids[1] }],
    pageInfo: { hasNextPage: true },
  });
  expect(lviv.articles).toMatchObject({ totalCount: 1, pageInfo: { hasNextPage: false } });
  expect(await pages(ids[0], kyiv.articles.pageInfo.endCursor)).toMatchObject([
    { articles: { nodes: [{ id: ids[0], text: 'We left Kyiv.' }], pageInfo: { hasNextPage: false } } },
  ]);
  expect(await countStatements(() => pages(ids[1]))).toBe(await countStatements(() => pages(ids[0])));
});

test('an entry extends a built-in one of its kind, and overrides one of another', async () => {
  const { app, ids, editor, entitiesOf } = await newsroom([
    'We left Kyiv.',
    'We left Chestnutville.',
    'We saw Paris.',
  ]);
  const [kyiv] = await entitiesOf(ids[0]);
  await editor.ask(ADD, { input: { name: 'Київ', aliases: ['Chestnutville'] } });
  const { id } = (await editor.ask(ADD, { input: { name: 'Paris', types: ['PERSON'] } })).addGazetteerEntry;
  await editor.ask(
    `mutation { updateGazetteerEntry(id: ${id}, input: { name: "Paris", types: ["PERSON", "EVENT"] }) { id } }`,
  );
  await app.drainJobs();
  expect(await Promise.all(ids.map(entitiesOf))).toEqual([
    [kyiv],
    [kyiv],
    [{ id, name: 'Paris', types: ['PERSON', 'EVENT'] }],
  ]);
});

test('an import keeps the good rows, names the lines of the bad, and can be repeated', async () => {
  const { app, ids, editor, entitiesOf } = await newsroom([
    'Ми говорили зі Зразкоградом.',
    'वह नमूनानगर में है।',
  ]);
  const content =
    'Our names\nName;Type;Aliases\nSampleton;place;Зразкоград|नमूनानगर\nOther;planet;\n;person;X\nSampleton;;Sampletown\n';
  const problems = [{ line: 4 }, { line: 5 }];
  expect((await editor.ask(IMPORT, { content })).importGazetteer).toEqual({ saved: 1, problems });
  expect((await editor.ask(IMPORT, { content })).importGazetteer).toEqual({ saved: 0, problems });
  expect((await editor.refused(IMPORT, { content: 'a,b\n1,2' })).code).toBe('BAD_USER_INPUT');
  await app.drainJobs();
  const { nodes } = (await editor.ask('{ gazetteer(name: "sampletown") { nodes { id types } } }')).gazetteer;
  expect(nodes).toHaveLength(1);
  for (const id of ids) expect(await entitiesOf(id)).toMatchObject(nodes);
});

test("a story's summary draws on readable articles only", async () => {
  const title = 'Sampleton harbour bridge closes after barge crash';
  const { app, ids, editor } = await newsroom([
    { title, text: 'The Sampleton harbour bridge closed after a barge crash on the river.' },
    {
      title,
      text: 'Engineers secretly fear that the barge cracked a pier under Sampleton harbour.',
      isPublic: false,
    },
  ]);
  const query = `{ article(id: ${ids[0]}) { story { summary } } }`;
  expect((await editor.ask(query)).article.story.summary).toContain('secretly');
  expect((await app.visitor.ask(query)).article.story.summary).toBe(
    'The Sampleton harbour bridge closed after a barge crash on the river.',
  );
});
