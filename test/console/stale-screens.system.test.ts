import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { keyOf } from '../support/callers.js';
import { openConsole } from '../support/console.js';
import { startNewsroom, step } from '../support/newsroom.js';
import { stepsOn } from './steps.js';

test("a stale form undoes nobody's change, and an admin is told which keys go with a colleague", async () => {
  const app = await startNewsroom();
  const [admin, other] = [await app.signInAs('ADMIN'), await app.signInAs('ADMIN', 'Olha')];
  await keyOf(app, other, 'READER');
  const categoryId = await app.category('Rivers');
  const { page, see, checkScreen } = await openConsole(app, admin);
  const { choose, fill, finish, dialog } = stepsOn(page);

  await page.goto('/admin/users');
  await choose('Edit', 'Sample moderator');
  await other.ask(`mutation { updateUser(id: ${app.moderator.id}, input: { role: READER }) { id } }`);
  await fill({ Name: 'Renamed' });
  await finish('Save');
  expect((await app.moderator.ask('{ me { name role } }')).me).toEqual({ name: 'Renamed', role: 'READER' });

  await choose('Edit', 'Olha');
  await dialog.getByLabel('Role').selectOption('AUTHOR');
  await see('revoked for good: “Site”');
  await checkScreen('demoting');

  await page.goto('/admin/categories');
  await choose('Edit', 'Rivers');
  await other.ask(`mutation { updateCategory(id: ${categoryId}, input: { rules: ["weir"] }) { id } }`);
  await fill({ Name: 'Waters' });
  await finish('Save');

  const { addGazetteerEntry } = await other.ask(
    'mutation { addGazetteerEntry(input: { name: "Zorna" }) { id } }',
  );
  await page.goto('/admin/gazetteer');
  await choose('Edit', 'Zorna');
  await other.ask(
    `mutation { updateGazetteerEntry(id: ${addGazetteerEntry.id}, input: { name: "Zorna", aliases: ["Zorn"] }) { id } }`,
  );
  await fill({ Name: 'Zornava' });
  await finish('Save');
  expect(await other.ask('{ categories { name rules } gazetteer { nodes { name aliases } } }')).toEqual({
    categories: [{ name: 'Waters', rules: ['weir'] }],
    gazetteer: { nodes: [{ name: 'Zornava', aliases: ['Zorn'] }] },
  });
});

test('a moderator is shown what changed under a comment, an annotation or an article before deciding', async () => {
  const app = await startNewsroom();
  const [reader, colleague] = [await app.signInAs('READER'), await app.signInAs('MODERATOR')];
  const [articleId] = await givenArticles(app, [{ title: 'The bridge', text: 'The bridge has opened.' }]);
  const { postComment } = await reader.ask(
    `mutation { postComment(articleId: ${articleId}, text: "https://elsewhere.example.org/a") { id } }`,
  );
  const shown = async () => (await app.visitor.ask(`{ comment(id: ${postComment.id}) { text } }`)).comment;
  const { page, see, checkScreen } = await openConsole(app, app.moderator);
  const { press, fill, finish, dialog } = stepsOn(page);

  await page.goto('/newsroom/queue/comments');
  await see('elsewhere.example.org/a');
  await reader.ask(`mutation { editComment(id: ${postComment.id}, text: "Other words") { id } }`);
  await press('Approve');
  await see('This was edited while you had it open');
  await checkScreen('edited-comment');
  expect(await shown()).toBeNull();
  await press('I have read it');
  await press('Approve');
  await see('The comment is visible.');
  expect(await shown()).toEqual({ text: 'Other words' });

  const id = await app.digest({ articleIds: [articleId] });
  await page.goto(`/newsroom/digests/${id}`);
  await press('Edit the annotation');
  await colleague.ask(
    `mutation { annotateDigestEntry(digestId: ${id}, articleId: ${articleId}, annotation: "Theirs") { id } }`,
  );
  await fill({ Annotation: 'Theirs, and mine' });
  await press('Save');
  await see('A colleague has saved this meanwhile');
  await checkScreen('annotation-conflict');
  await finish('Replace theirs');
  expect((await colleague.ask(`{ digest(id: ${id}) { entries { annotation } } }`)).digest.entries).toEqual([
    { annotation: 'Theirs, and mine' },
  ]);

  const draft = await app.draft(colleague);
  await colleague.ask(step('submitArticle', draft));
  await page.goto(`/newsroom/review/${draft}`);
  await see('Some words.');
  await colleague.ask(
    `mutation { updateArticle(id: ${draft}, input: { baseVersion: 1, html: "New" }) { id } }`,
  );
  await press('Publish');
  await dialog.getByRole('button', { name: 'Publish' }).click();
  await see('The article is at version 2, not 1.');
  await finish('Cancel');
  await press('I have read it');
  await press('Publish');
  await finish('Publish');
  expect((await app.visitor.ask(`{ article(id: ${draft}) { text } }`)).article).toEqual({ text: 'New' });
});
