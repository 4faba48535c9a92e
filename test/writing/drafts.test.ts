import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expungeOrphanedMedia } from '../../src/articles/index.js';
import { changesBetween, forgetOldUploads } from '../../src/newsroom/editorial/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { png } from '../support/images.js';
import { CREATE_ARTICLE, DAY, startNewsroom, step } from '../support/newsroom.js';
import { edit, read, UPDATE } from './support.js';

test('Markdown is rendered and sanitised, and only those who work on the article get its source', async () => {
  const app = await startNewsroom();
  const [author, colleague] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const markdown = 'The **ice** <b onclick="x()">moved</b>.\n\n<script>x()</script>';
  const id = await app.publish(author, { html: null, markdown });
  await edit(app.moderator, id, { title: 'Renamed' });
  const { html, markdown: source } = await read(author, id, 'html markdown');
  expect(html).toContain('<strong>ice</strong>');
  expect(html).not.toContain('x()');
  expect(source).toBe(markdown);
  for (const other of [colleague, app.visitor]) {
    expect(await read(other, id, 'markdown reviews { note } assessment { topicality }')).toEqual({
      markdown: null,
      reviews: [],
      assessment: null,
    });
  }
  expect((await colleague.refused(`{ revisions(articleId: ${id}) { totalCount } }`)).code).toBe('FORBIDDEN');
  for (const body of [{}, { html: 'a', markdown: 'a' }]) {
    expect((await author.refused(CREATE_ARTICLE, { input: { title: 'A', ...body } })).message).toMatch(
      /as markdown/,
    );
  }
});

test('a footnote in Markdown stays as it was typed', async () => {
  const app = await startNewsroom();
  const markdown = 'It fell.[^a] See [this][b].\n\n[^a]: *Ibid.*\n\n[b]: https://example.org/';
  const { html } = await read(
    app.moderator,
    await app.draft(app.moderator, { html: null, markdown }),
    'html',
  );
  expect(html).toContain('It fell.[^a] See <a href="https://example.org/"');
  expect(html).toContain('<p>[^a]: <em>Ibid.</em></p>');
});

test('slugs keep their script, stay unique, settle on publishing, and old ones resolve', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const slugs = [];
  for (const title of ['Обʼєкт — Київ!', 'हिन्दी समाचार', 'Ice', 'ICE', 'Ice?', '…']) {
    slugs.push((await read(author, await app.draft(author, { title }), 'slug')).slug);
  }
  expect(slugs).toEqual(['обєкт-київ', 'हिन्दी-समाचार', 'ice', 'ice-2', 'ice-3', 'article']);

  const id = await app.draft(author, { title: 'First' });
  const find = async (slug: string) =>
    (await app.visitor.ask(`{ articleBySlug(slug: "${slug}") { slug } }`)).articleBySlug;
  expect((await edit(author, id, { title: 'Second' })).slug).toBe('second');
  expect(await find('second')).toBeNull();
  await author.ask(step('submitArticle', id));
  await app.moderator.ask(step('publishArticle', id));
  expect((await edit(app.moderator, id, { title: 'Third' })).slug).toBe('second');
  await edit(app.moderator, id, { slug: 'Fourth One' });
  for (const slug of ['first', 'second', 'fourth-one']) {
    expect(await find(slug)).toEqual({ slug: 'fourth-one' });
  }
  const taken = { title: 'A', html: 'a', slug: 'first' };
  expect((await author.refused(CREATE_ARTICLE, { input: taken })).code).toBe('CONFLICT');
});

test('of two edits of one version only one is saved, and any version can be compared and restored', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const id = await app.draft(author, { html: null, markdown: 'The *old* bridge fell.' });
  const input = { baseVersion: 1, html: '<p>The new bridge fell.</p>' };
  const replies = await Promise.all([author, app.moderator].map((who) => who.send(UPDATE, { id, input })));
  expect(replies.flatMap((reply) => reply.errors?.[0].extensions.code ?? [])).toEqual(['CONFLICT']);

  const { revisionDifference } = await author.ask(
    `{ revisionDifference(articleId: ${id}, from: 1, to: 2) { body { kind text } } }`,
  );
  expect(revisionDifference.body.map(({ kind, text }) => `${kind} ${text.trim()}`)).toEqual([
    'KEPT The',
    'REMOVED old',
    'ADDED new',
    'KEPT bridge fell.',
  ]);
  await author.ask(
    `mutation { restoreArticleRevision(articleId: ${id}, version: 1, baseVersion: 2) { id } }`,
  );
  const { revisions } = await author.ask(`{ revisions(articleId: ${id}) { nodes { version markdown } } }`);
  expect(revisions.nodes).toEqual([
    { version: 3, markdown: 'The *old* bridge fell.' },
    { version: 2, markdown: null },
    { version: 1, markdown: 'The *old* bridge fell.' },
  ]);
  await author.ask(step('submitArticle', id));
  expect(
    (await app.moderator.refused(`mutation { publishArticle(id: ${id}, version: 2) { id } }`)).code,
  ).toBe('CONFLICT');
});

test('a difference spells both of its texts, however unlike they are', () => {
  function spellsBoth(before: string, after: string) {
    const changes = changesBetween(before, after);
    const without = (kind: string) =>
      changes.map((change) => (change.kind === kind ? '' : change.text)).join('');
    return without('ADDED') === before && without('REMOVED') === after;
  }
  const text = fc.string({ unit: fc.constantFrom('a', 'ї', '😀', ' ', '\n'), maxLength: 60 });
  fc.assert(fc.property(text, text, spellsBoth), { seed: 1 });
  const lines = (mark: string) => Array.from({ length: 5000 }, (_, line) => mark + line).join('\n');
  expect(spellsBoth(lines('a'), lines('b'))).toBe(true);
});

test('an uploaded image is read with its article, and kept while a revision has it', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const upload = (body: Buffer, token = author.token) =>
    fetch(`${app.origin}/media`, { method: 'POST', body, headers: { authorization: `Bearer ${token}` } });
  expect((await upload(png(), (await app.signInAs('READER')).token)).status).toBe(403);
  expect((await upload(Buffer.from('<svg/>'))).status).toBe(400);
  expect((await upload(Buffer.alloc(11 * 1024 * 1024))).status).toBe(413);
  const used = await (await upload(png(1))).json();
  await upload(png(2));
  const plainStatus = async () => (await fetch(`${app.origin}/media/${used.hash}`)).status;
  expect((await fetch(used.url)).status).toBe(200);

  const id = await app.draft(author, { html: null, markdown: `A chart ![Ice](${used.url})` });
  expect(await plainStatus()).toBe(404);
  await edit(author, id, { markdown: 'No chart.' });
  advanceClock(8 * DAY);
  await forgetOldUploads(app.ctx);
  await expungeOrphanedMedia(app.ctx);
  expect(await app.ctx.db.query('select hash from media')).toEqual([{ hash: used.hash }]);

  const moderator = await app.signInAs('MODERATOR');
  await moderator.ask(
    `mutation { restoreArticleRevision(articleId: ${id}, version: 1, baseVersion: 2) { id } }`,
  );
  await moderator.ask(step('submitArticle', id));
  await moderator.ask(step('publishArticle', id));
  expect((await read(app.visitor, id, 'html')).html).toContain(`/media/${used.hash}" alt="Ice"`);
  expect(await plainStatus()).toBe(200);
});

test('a reader sees only a plain credit of a private source, which is in use while credited', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const [wire] = await givenArticles(app, [{ title: 'Wire', url: 'https://example.org/w', isPublic: false }]);
  const id = await app.publish(author, {
    credits: [{ articleId: wire, sourceName: 'Agency' }, { title: 'A book' }],
  });
  const selection = 'credits { title url sourceName article { id } }';
  expect((await read(app.visitor, id, selection)).credits).toEqual([
    { title: 'Wire', url: 'https://example.org/w', sourceName: 'Agency', article: null },
    { title: 'A book', url: null, sourceName: null, article: null },
  ]);
  expect((await read(author, id, selection)).credits[0].article).toEqual({ id: wire });
  const inUse = () => app.ctx.db.query('select article_id from articles_in_use');
  expect(await inUse()).toEqual([{ article_id: wire }]);
  await edit(app.moderator, id, { credits: [] });
  expect(await inUse()).toEqual([]);
  const input = { title: 'A', html: 'a', credits: [{ title: 'B', url: 'javascript:x()' }] };
  expect((await author.refused(CREATE_ARTICLE, { input })).message).toMatch(/http or https/);
});

test('a credit outlives its source, however the client sends it back', async () => {
  const app = await startNewsroom();
  const { moderator } = app;
  const author = await app.signInAs('AUTHOR');
  const long = 'Wire '.repeat(200).trim();
  const [wire, late] = await givenArticles(app, [
    { title: long, url: 'https://example.org/w' },
    { title: 'Late' },
  ]);
  const withdrawn = await app.publish(moderator, { title: 'Ours' });
  const byId = [{ articleId: wire }, { articleId: withdrawn }];
  const id = await app.draft(author, { credits: byId });
  for (const gone of [wire, late]) await moderator.ask(`mutation { deleteArticle(id: ${gone}) }`);
  await moderator.ask(step('unpublishArticle', withdrawn));

  const credits = async () => (await read(author, id, 'credits { title url article { id } }')).credits;
  const recorded = [
    { title: long, url: 'https://example.org/w', article: null },
    { title: 'Ours', url: null, article: null },
  ];
  await edit(author, id, { credits: byId.toReversed() });
  expect(await credits()).toEqual(recorded.toReversed());
  await edit(moderator, id, { credits: byId });
  expect(await credits()).toEqual(recorded);
  await edit(author, id, {
    credits: [
      { articleId: wire, title: long },
      { articleId: late, title: 'Late' },
    ],
  });
  expect(await credits()).toEqual([recorded[0], { title: 'Late', url: null, article: null }]);

  const input = { baseVersion: 4, credits: [{ articleId: '999' }] };
  expect((await author.refused(UPDATE, { id, input })).code).toBe('NOT_FOUND');
  expect((await author.ask(step('submitArticle', id, 'status'))).result.status).toBe('SUBMITTED');
});
