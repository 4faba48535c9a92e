import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { openConsole, PATIENCE } from '../support/console.js';
import { png } from '../support/images.js';
import { startNewsroom, step } from '../support/newsroom.js';
import { serveFeeds, stepsOn } from './steps.js';

async function startDesk() {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const browser = await openConsole(app, author);
  const text = browser.page.getByRole('textbox', { name: 'Text', exact: true });
  const stored = async (id: string) =>
    (await app.moderator.ask(`{ article(id: ${id}) { title html markdown version credits { title } } }`))
      .article;
  return {
    app,
    author,
    text,
    stored,
    ...browser,
    ...stepsOn(browser.page),
    async append(words: string) {
      await text.press('Control+End');
      await browser.page.keyboard.insertText(words);
    },
    async untilStored(id: string, words: string) {
      await expect.poll(async () => (await stored(id)).html, PATIENCE).toContain(words);
      await browser.see('All changes saved');
    },
  };
}

test('an author takes an assignment, writes, answers a review and is published', async () => {
  const {
    app,
    author,
    page,
    see,
    checkScreen,
    press,
    open,
    fill,
    finish,
    text,
    stored,
    append,
    untilStored,
  } = await startDesk();
  const admin = await app.signInAs('ADMIN');
  for (const url of await serveFeeds()) {
    const { addSource } = await admin.ask(
      `mutation { addSource(input: { adapter: "rss", url: "${url}" }) { id } }`,
    );
    await admin.ask(step('runSource', addSource.id));
  }
  await page.goto('/write/assignments');
  await see('Nothing is assigned to you');
  await app.assign(
    await app.digest({ title: 'Around the harbour', filter: { origin: 'GATHERED' }, limit: 6 }),
    author.id,
  );
  await app.drainJobs();
  await see('Around the harbour');
  await checkScreen('assignments');

  await press('Start writing');
  await fill({ 'Working title': 'A week of new connections' });
  await finish('Open the editor');
  await append('The ferry is electric. Трамваї вийшли на маршрути. मेट्रो शुरू हुई।');
  const id = page.url().split('/').at(-1)!;
  await page.keyboard.press('Enter');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'the-quay.png', mimeType: 'image/png', buffer: png(120) });
  await text.getByRole('img', { name: 'the quay' }).click();
  await page.getByLabel('Description of the image').fill('The quay at dawn');
  await page
    .getByRole('checkbox', { name: /^Credit/ })
    .first()
    .check();
  await press('Read it all');
  await untilStored(id, 'alt="The quay at dawn"');
  expect((await stored(id)).credits).toHaveLength(1);
  await checkScreen('editor');

  await append(' Typed at the last moment.');
  await press('Submit for review');
  await finish('Submit');
  await see('Waiting for a moderator');
  expect((await stored(id)).html).toContain('Typed at the last moment.');
  await checkScreen('submitted');

  await app.moderator.ask(
    `mutation { requestArticleChanges(id: ${id}, note: "Say what a ticket costs.") { id } }`,
  );
  await open('Notices');
  await see('Say what a ticket costs.');
  await checkScreen('notices');
  await page.getByRole('link', { name: /A week of new connections/ }).click();
  await page.getByRole('region', { name: 'Reviewers’ notes' }).getByText('what a ticket costs').waitFor();
  await text.getByRole('img', { name: 'The quay at dawn' }).waitFor();
  await append(' Fares stay the same.');
  await press('Submit for review');
  await finish('Submit');
  await see('Waiting for a moderator');
  await app.moderator.ask(step('publishArticle', id));
  await (await app.signInAs('READER')).ask(`mutation { rateArticle(id: ${id}, stars: 5) { id } }`);
  await app.drainJobs();

  await app.draft(author, { title: 'Чернетка про бібліотеку' });
  await open('My articles');
  await see('Чернетка');
  await checkScreen('my-articles');
  await stepsOn(page).choose('Move to the trash', 'Чернетка');
  await see(/^1 article$/);
  await page.getByRole('link', { name: 'Trash' }).click();
  await see('Чернетка');
  await checkScreen('trash');
  await press('Restore');
  await see('The trash is empty');
  await app.ctx.db.query(
    `insert into rating_history (author_id, day, rating)
     select $1, (now() at time zone 'UTC')::date - n, 50 + 20 / n from unnest(array[3, 4, 9, 20]) n`,
    [author.id],
  );
  await open('My rating');
  await see('5 stars from 1 vote');
  await page.locator('.recharts-line-curve').waitFor();
  await checkScreen('my-rating');
  // The days are evenly spaced, so a third of the way along the oldest rating still holds.
  await page.locator('.recharts-surface').hover({ position: { x: 300, y: 60 } });
  await page.locator('.recharts-tooltip-wrapper').getByText('51', { exact: true }).waitFor();
}, 300_000);

test('typed text outlives a reload, a lost connection or answer, an ended session and a conflict', async () => {
  const { app, author, page, see, checkScreen, allowError, press, text, stored, append, untilStored } =
    await startDesk();
  allowError(/ERR_FAILED|status of 401/);
  const id = await app.draft(author, { html: '<p>Start.</p>' });
  const isSave = (body: string | null) => Boolean(body?.includes('SaveDraft('));
  const blockSaves = () =>
    page.route('/graphql', (route) =>
      isSave(route.request().postData()) ? route.abort() : route.continue(),
    );
  await page.goto(`/write/articles/${id}`);

  await blockSaves();
  await append(' Offline.');
  await see('Not saved on the server yet');
  await page.reload();
  await text.getByText('Start. Offline.').waitFor();
  await page.unrouteAll({ behavior: 'wait' });
  await untilStored(id, 'Offline.');

  await page.route('/graphql', async (route) => {
    if (!isSave(route.request().postData())) return route.continue();
    await route.fetch();
    await route.abort();
  });
  await append(' Unanswered.');
  await see('Not saved on the server yet');
  await append(' Further.');
  await page.unrouteAll({ behavior: 'wait' });
  await untilStored(id, 'Unanswered. Further.');

  const admin = await app.signInAs('ADMIN');
  await blockSaves();
  await append(' Signed out.');
  await admin.ask(`mutation { updateUser(id: ${author.id}, input: { password: "a new password" }) { id } }`);
  await page.unrouteAll({ behavior: 'wait' });
  await page.getByLabel('Password', { exact: true }).fill('a new password');
  await page.keyboard.press('Enter');
  await untilStored(id, 'Signed out.');

  async function collide(mine: string, theirs: string) {
    await blockSaves();
    await append(mine);
    const { version } = await stored(id);
    await app.moderator.ask(
      `mutation { updateArticle(id: ${id}, input: { baseVersion: ${version}, html: "<p>${theirs}</p>" }) { id } }`,
    );
    await page.unrouteAll({ behavior: 'wait' });
    await see('Another version was saved');
  }
  await collide(' Mine.', 'The desk’s wording.');
  await page.reload();
  await see('Another version was saved');
  await checkScreen('editor-conflict');
  await press('Keep mine');
  await untilStored(id, 'Signed out. Mine.');

  await collide(' Second thoughts.', 'The desk insists.');
  await press('Take this one');
  await text.getByText('The desk insists.').waitFor();
  await untilStored(id, 'The desk insists.');
  await page.getByRole('tab', { name: 'History' }).click();
  const given = page.locator('aside details').filter({ hasText: 'Second thoughts.' });
  await given.locator('summary').click();
  await checkScreen('editor-history');
  await given.getByRole('button', { name: 'Go back to this' }).click();
  await untilStored(id, 'Mine. Second thoughts.');

  await blockSaves();
  await append(' Too late.');
  await app.moderator.ask(step('submitArticle', id));
  await page.unrouteAll({ behavior: 'wait' });
  await see('This text was never saved');
  await see('Too late.');
  await press('Discard');
  await stepsOn(page).finish('Discard');
  await page.getByText('Too late.').waitFor({ state: 'detached' });
}, 300_000);

test('editing keeps tables, images from elsewhere, rare markup and Markdown', async () => {
  const { app, author, page, see, checkScreen, text, stored, append, untilStored } = await startDesk();
  async function edit(input: object) {
    const id = await app.draft(author, input);
    await page.goto(`/write/articles/${id}`);
    await append(' Added.');
    await untilStored(id, 'Added.');
    return stored(id);
  }

  const image = '<img src="https://example.org/map.png" alt="Map">';
  const table = '<table><tr><th colspan="2">Fares</th></tr><tr><td>Ferry</td><td>2</td></tr></table>';
  const { html } = await edit({ html: `${table}<p>${image}</p><p>Less CO<sub>2</sub>.</p>` });
  expect(html).toMatch(/<th colspan="2".*Fares.*<td.*Ferry/);
  expect(html).toContain(`${image}</p><p>Less CO<sub>2</sub>. Added.`);
  await text.getByRole('cell', { name: 'Ferry' }).click();
  await see('Add row');
  await checkScreen('editor-table');

  const rare = '<dl><dt>Knot</dt><dd>A <abbr title="nautical mile">nmi</abbr> an hour</dd></dl>';
  expect((await edit({ html: rare })).html).toBe(`${rare} Added.`);
  await see('it is edited as HTML');

  const markdown = '| Route | Fare |\n|---|--:|\n| Ferry | 2 |\n\nSome __bold__   words.';
  expect((await edit({ html: null, markdown })).markdown).toBe(`${markdown} Added.`);
  await checkScreen('editor-markdown');
}, 300_000);

test('an image is pasted at the cursor, and dropped where it is let go', async () => {
  const { app, author, page, see, allowError, text, stored, untilStored } = await startDesk();
  const id = await app.draft(author, { html: '<p>First.</p><p>Second.</p><p>Third.</p>' });
  await page.goto(`/write/articles/${id}`);
  const give = (paragraph: string, how: 'paste' | 'drop', name: string, bytes: Uint8Array) =>
    text.getByText(paragraph).evaluate(
      (target, { how, name, bytes }) => {
        const data = new DataTransfer();
        data.items.add(new File([new Uint8Array(bytes)], name, { type: 'image/png' }));
        const { right, bottom } = target.getBoundingClientRect();
        const options = { bubbles: true, cancelable: true, clientX: right - 5, clientY: bottom - 5 };
        target.dispatchEvent(
          how === 'paste'
            ? new ClipboardEvent(how, { ...options, clipboardData: data })
            : new DragEvent(how, { ...options, dataTransfer: data }),
        );
      },
      { how, name, bytes: [...bytes] },
    );

  await text.press('Control+End');
  await page.keyboard.type(' Look:');
  await give('Third.', 'paste', 'pasted.png', png(40));
  await untilStored(id, 'alt="pasted"');
  await give('First.', 'drop', 'dropped.png', png(50));
  await untilStored(id, 'alt="dropped"');
  expect((await stored(id)).html).toMatch(/First\..*alt="dropped".*Second\..*Third\. Look:.*alt="pasted"/);

  allowError(/status of 4/);
  await give('Second.', 'drop', 'broken.png', Buffer.from('not an image'));
  await see('That did not work');
  expect(await text.locator('img[alt]:not([alt=""])').count()).toBe(2);
}, 300_000);

test('an author accepts and declines offers, and credits a work in an article of their own', async () => {
  const { app, author, page, see, press, open, fill, finish, stored, append, untilStored } =
    await startDesk();
  await app.assign(await app.digest({ title: 'Night trams' }), author.id);
  await page.goto('/write/assignments');
  await press('Accept');
  await page.getByRole('article').getByText('Accepted').waitFor();
  await press('Decline');
  await finish('Decline');
  await page.getByRole('article').getByText('Declined').waitFor();

  await open('Notices');
  await see(/^New$/);
  await press('Mark all as read');
  await page.getByText(/^New$/).first().waitFor({ state: 'detached' });

  await open('My articles');
  await press('New article');
  await fill({ 'Working title': 'On my own' });
  await finish('Open the editor');
  await page.getByRole('tab', { name: 'Credits' }).click();
  await page.getByLabel('Another work').fill('The timetable');
  await press('Add credit');
  await append('Done.');
  const id = page.url().split('/').at(-1)!;
  await untilStored(id, 'Done.');
  expect((await stored(id)).credits).toEqual([{ title: 'The timetable' }]);
}, 300_000);

test('"New article" starts another draft each time, also under the same title', async () => {
  const { author, page, press, fill, finish } = await startDesk();
  for (let round = 0; round < 2; round++) {
    await page.goto('/write/articles');
    await press('New article');
    await fill({ 'Working title': 'Notes' });
    await finish('Open the editor');
  }
  expect(
    (await author.ask('{ articles(filter: { status: DRAFT }) { totalCount } }')).articles.totalCount,
  ).toBe(2);
});

test('a double click starts one draft, which is submitted although a credited source is deleted', async () => {
  const { app, author, page, see, press, fill, finish, stored, append, untilStored } = await startDesk();
  const [articleId] = await givenArticles(app, [{ title: 'Wire' }]);
  await app.assign(await app.digest({ articleIds: [articleId] }), author.id);
  await page.goto(`${app.origin}/write/assignments`);
  await press('Start writing');
  await fill({ 'Working title': 'Ice' });
  await page.getByRole('button', { name: 'Open the editor' }).evaluate((button: HTMLElement) => {
    button.click();
    button.click();
  });
  const credit = page.getByRole('checkbox', { name: 'Credit Wire' });
  await credit.waitFor();
  const { articles } = await author.ask('{ articles(filter: { status: DRAFT }) { nodes { id } } }');
  expect(articles.nodes).toHaveLength(1);
  const [{ id }] = articles.nodes;

  await app.moderator.ask(`mutation { deleteArticle(id: ${articleId}) }`);
  await credit.check();
  await append('It moved.');
  await untilStored(id, 'It moved.');
  expect((await stored(id)).credits).toEqual([{ title: 'Wire' }]);
  await press('Submit for review');
  await finish('Submit');
  await see('Waiting for a moderator');
});
