import { expect, test } from 'vitest';
import { createIssue } from '../periodicals/support.js';
import { givenArticles } from '../support/articles.js';
import { prose } from '../support/newsroom.js';
import { openDesk } from './moderator-desk.js';

test('a moderator sees what readers get of a digest and of an issue', async () => {
  const { app, page, see, press, row, checkScreen } = await openDesk();
  const [wire, paper, secret] = await givenArticles(app, [
    { title: 'Wire on the ferry', text: prose('wire'), isPublic: false },
    { title: 'Paper on the ferry', text: prose('paper') },
    { title: 'Secret', text: prose('secret'), isPublic: false },
  ]);
  await app.moderator.ask(`mutation { joinDuplicates(articleId: ${wire}, otherId: ${paper}) { id } }`);
  const digestId = await app.digest({ articleIds: [wire, secret] });

  await page.goto(`/newsroom/digests/${digestId}`);
  await see('1 article, by mail or in an issue. They do not get 1 private article.');
  expect(await page.getByRole('region', { name: 'What readers get' }).innerText()).toContain(
    'Paper on the ferry',
  );
  expect(await row('Secret').innerText()).toContain('staff only');
  await checkScreen('digest-for-readers');
  await press('Send to readers');
  await see('Readers get 1 of its 2 articles.');

  await createIssue(app.moderator, { digestId, public: true });
  await page.goto('/newsroom/issues');
  await see('2 articles · readers get 1 · free for readers');
});
