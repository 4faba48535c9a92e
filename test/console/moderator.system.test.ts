import { expect, test } from 'vitest';
import { writtenArticle } from '../../scripts/demo/stories.js';
import { givenArticles } from '../support/articles.js';
import { PATIENCE } from '../support/console.js';
import { DAY, prose, step } from '../support/newsroom.js';
import { openDesk } from './moderator-desk.js';
import { stepsOn } from './steps.js';

const LONG = 300_000;
const FERRY = 'Electric ferry halves the harbour crossing';
const FOLLOW_UP = {
  title: 'Electric ferry is full on its first harbour crossing',
  byline: 'Port desk',
  text: 'Every seat on the electric ferry was taken on Monday, when it crossed the harbour in eleven minutes. Passengers queued with bicycles at the north pier, and the harbour authority promised a second vessel by the autumn.',
};

test(
  'a moderator triages the inbox by keyboard, corrects, tags and collects',
  async () => {
    const { app, page, dialog, see, checkScreen, gather, find, press, submit, choose } = await openDesk();
    const pane = page.getByRole('region', { name: 'Article' });
    const reading = (title: string) => pane.getByRole('heading', { name: title }).waitFor();
    await page.goto('/newsroom/inbox');
    await see('The inbox is clear');
    await gather();
    await see('11 stories');
    await givenArticles(app, [FOLLOW_UP]);
    await page.reload();
    await see('2 reports');
    await reading(FERRY);
    await checkScreen('inbox');
    // Only the list and the article scroll.
    expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBe(0);

    await page.keyboard.press('?');
    await see('Go to the next story');
    await checkScreen('inbox-keys');
    await page.keyboard.press('Escape');
    await dialog.waitFor({ state: 'detached' });
    for (const key of 'jee') await page.keyboard.press(key);
    await see('9 stories');
    await page.keyboard.press('u');
    await see('10 stories');
    await reading('На міські маршрути');
    await checkScreen('inbox-reading');
    // The key that types "k" in a Latin layout.
    await page.locator('body').dispatchEvent('keydown', { key: 'л', code: 'KeyK' });
    await reading(FERRY);

    for (const key of 'xjxd') await page.keyboard.press(key);
    await dialog.getByLabel('Title').fill('Getting about');
    await submit('Make the digest');
    await page.keyboard.press('j');
    await page.keyboard.press('d');
    await choose('Digest', 'Getting about');
    await submit('Add');
    expect((await app.moderator.ask('{ digests { nodes { entryCount } } }')).digests.nodes).toEqual([
      { entryCount: 3 },
    ]);

    await press('Language');
    await page.getByRole('menuitem', { name: 'Ukrainian 3' }).click();
    await see(/^3 stories/);
    await press('Ukrainian');
    await page.getByRole('menuitem', { name: 'Any language' }).click();
    await page.getByRole('menu').waitFor({ state: 'detached' });
    await page.keyboard.press('/');
    await page.keyboard.type('seagras\n');
    await page.getByRole('link', { name: 'seagrass', exact: true }).click();
    await page.waitForURL(/q=seagrass/);
    await page.reload();
    await see('1 matching article');
    await reading('Seagrass returns');
    await checkScreen('inbox-search');

    await page.keyboard.press('c');
    await dialog.getByRole('textbox', { name: 'Categories' }).press('Backspace');
    await choose('Categories', 'Culture');
    await checkScreen('inbox-category');
    await submit('Save');
    await see('Culture chosen by a moderator');
    await page.keyboard.press('c');
    await submit('Let Gleaner decide again');
    await pane.getByText('chosen by a moderator').waitFor({ state: 'detached' });

    await pane.getByText('pipefish already shelter in the meadow').evaluate((element) => {
      const words = [...element.childNodes].find((node) => node.textContent!.includes('pipefish'))!;
      const start = words.textContent!.indexOf('pipefish');
      getSelection()!.setBaseAndExtent(words, start, words, start + 'pipefish'.length);
    });
    await press('Tag the selection');
    expect(await dialog.getByLabel('Phrase').inputValue()).toBe('pipefish');
    await checkScreen('inbox-tag');
    await submit('Tag');
    await page.goto(`/newsroom/inbox/${await find('pipefish')}`);
    await page.locator('mark', { hasText: 'pipefish' }).waitFor();
    await checkScreen('moderator-article');
  },
  LONG,
);

test(
  'a moderator builds, sends and prints a digest, and hands digests out',
  async () => {
    const { app, page, dialog, categoryIds, see, checkScreen, gather, row, press, submit, choose } =
      await openDesk();
    await gather();
    for (const name of ['Demo author 1', 'Демо автор 2', 'डेमो लेखक 3']) await app.signInAs('AUTHOR', name);
    for (const name of ['Science', 'Culture']) {
      await app.digest({ title: `${name} this week`, filter: { categoryId: categoryIds[name] } });
    }
    const reader = await app.signInAs('READER');
    await reader.ask(
      `mutation { subscribe(input: { interest: { categoryId: ${categoryIds.Transport} } }) { id } }`,
    );
    for (let count = 0; count < 3; count++) {
      await (await app.signInAs('READER')).ask('{ search(query: "cycle lanes") { totalCount } }');
    }

    await page.goto('/newsroom/digests');
    await press('New digest');
    await dialog.getByLabel('Title').fill('Getting about');
    await choose('Subject', 'Transport');
    await checkScreen('digest-new');
    await submit('Make the digest');
    await see('Transport · 4 articles');
    await row('Tram line').getByRole('button', { name: 'Remove' }).click();
    await see('Transport · 3 articles');
    await row(FERRY).getByRole('button', { name: 'Move up' }).click();
    await expect.poll(() => page.getByRole('article').nth(1).innerText(), PATIENCE).toContain(FERRY);
    await row(FERRY).getByRole('button', { name: 'Edit the annotation' }).click();
    await dialog.getByRole('textbox').fill('Eleven minutes, and no diesel.');
    await submit('Save');
    await row(FERRY).getByText('no diesel').waitFor();
    await checkScreen('digest');

    await press('Send to readers');
    await see('1 reader will get it');
    await checkScreen('digest-send');
    await submit('Send');
    await see('On its way to 1 reader');

    await press('Make an issue');
    await dialog.getByLabel('Offer it to readers').check();
    await checkScreen('issue-new');
    await submit('Make the issue');
    await press('Price');
    await dialog.getByLabel('Amount').fill('4.35');
    await submit('Set the price');
    await see('€4.35');
    await checkScreen('moderator-issues');
    const epub = await row('Getting about').getByRole('link', { name: 'EPUB' }).getAttribute('href');
    expect((await fetch(new URL(epub!, app.origin))).headers.get('content-type')).toContain('epub');

    await page.goto('/newsroom/board');
    await row('Getting about').getByRole('button', { name: 'Assign' }).click();
    await page.getByRole('menuitem', { name: 'Demo author 1' }).click();
    await page.getByRole('region', { name: 'Demo author 1' }).getByText('Getting about').waitFor();
    await checkScreen('board');
    await press('Preview a distribution');
    await see('Science this week → Демо автор 2');
    await checkScreen('board-preview');
    await submit('Apply');
    await see('No digest is waiting');
    await page
      .getByRole('region', { name: 'Демо автор 2' })
      .getByRole('button', { name: 'Withdraw' })
      .click();
    await submit('Withdraw');
    await page.getByRole('region', { name: 'Waiting' }).getByText('Science this week').waitFor();
    await press('Capacity and subjects of Demo author 1');
    await dialog.getByLabel('Capacity').fill('1');
    await submit('Save');
    await see('1 of 1 open');
    await press('Settings');
    await dialog.getByLabel('Distribute automatically').check();
    await submit('Save');
    await see('handed out automatically');

    await page.goto('/newsroom/digests');
    await press('Check now');
    await see('3 fruitless searches');
    await checkScreen('digests');
    await row('cycle lanes').getByRole('button', { name: 'Make the digest' }).click();
    await see('4 digests');
    await page.getByRole('link', { name: 'Culture this week' }).click();
    await press('Delete the digest');
    await submit('Delete');
    await see('3 digests');
  },
  LONG,
);

test(
  'a moderator puts digests and issues on a schedule',
  async () => {
    const { app, page, dialog, categoryIds, see, checkScreen, gather, row, press, submit, choose } =
      await openDesk();
    const [sourceId] = await gather();
    const steps = stepsOn(page);
    const plans = async () =>
      (
        await app.moderator.ask(
          '{ digestPlans { makes schedule timeZone paused filter { categoryId sourceId language } } }',
        )
      ).digestPlans;

    await page.goto('/newsroom/digests');
    await press('New plan');
    await dialog.getByLabel('Title').fill('Morning commute');
    await dialog.getByLabel('How often').selectOption('Every week');
    await dialog.getByLabel('Day', { exact: true }).selectOption('Sunday');
    await dialog.getByLabel('Hour').selectOption('18:00');
    await dialog.getByLabel('Time zone').selectOption('Europe/Lisbon');
    await choose('Category', 'Transport');
    await choose('Source', 'Harbour Herald');
    await choose('Language', 'English');
    await checkScreen('plan-new');
    await submit('Save');
    await see('Every Sunday at 18:00 (Europe/Lisbon)');
    await checkScreen('plans');
    const filter = { categoryId: categoryIds.Transport, sourceId, language: 'en' };
    const plan = {
      makes: 'DIGEST',
      schedule: '0 18 * * 7',
      timeZone: 'Europe/Lisbon',
      paused: false,
      filter,
    };
    expect(await plans()).toEqual([plan]);

    await steps.choose('Edit', 'Morning commute');
    await dialog.getByLabel('How often').selectOption('By a cron expression');
    await dialog.getByLabel(/^Cron expression/).fill('at dawn');
    await press('Save');
    await dialog.getByText('is not a cron expression').waitFor();
    await dialog.getByLabel(/^Cron expression/).fill('30 6 1 * *');
    await submit('Save');
    await see('30 6 1 * * (Europe/Lisbon)');
    await steps.choose('Pause', 'Morning commute');
    await row('Morning commute').getByText('paused').waitFor();
    expect(await plans()).toEqual([{ ...plan, schedule: '30 6 1 * *', paused: true }]);
    await steps.choose('Delete', 'Morning commute');
    await submit('Delete');
    await see('A plan makes digests');

    await steps.open('Issues');
    await see('A plan makes issues');
    await press('New plan');
    await dialog.getByLabel('Title').fill('The Daily');
    await dialog.getByLabel('Makes').selectOption('An issue for readers');
    await dialog.getByLabel('How often').selectOption('Monday to Friday');
    await submit('Save');
    await see('Every weekday at 07:00');
    expect(await plans()).toMatchObject([{ makes: 'PUBLIC_PERIODICAL', schedule: '0 7 * * 1-5' }]);
  },
  LONG,
);

test(
  'a moderator reviews an article through to publishing, and takes it down',
  async () => {
    const { app, page, dialog, categoryIds, see, checkScreen, gather, press, submit } = await openDesk();
    await gather();
    const author = await app.signInAs('AUTHOR', 'Demo author');
    const digestId = await app.digest({
      title: 'Getting about',
      filter: { categoryId: categoryIds.Transport },
    });
    const id = await app.draft(author, {
      ...writtenArticle,
      assignmentId: await app.assign(digestId, author.id),
    });
    async function decide(decision: string, note = '') {
      await press(decision);
      await dialog.getByLabel('Note for the author').fill(note);
      await submit(decision);
    }
    async function resubmit(baseVersion: number, html: string) {
      const update = `mutation ($input: UpdateArticleInput!) { updateArticle(id: ${id}, input: $input) { id } }`;
      await author.ask(update, { input: { baseVersion, html } });
      await author.ask(step('submitArticle', id));
    }

    await page.goto('/newsroom/review');
    await see('No submitted articles');
    await author.ask(step('submitArticle', id));
    await see('100% unique');
    await checkScreen('review-list');
    await page.getByRole('link', { name: writtenArticle.title }).click();
    await decide('Reject', 'It has no facts yet.');
    await decide('Request changes', 'Say what the ferry saves.');

    const borrowed =
      'The harbour authority expects the electric ferry to save 300 tonnes of fuel a year. Fares stay as they are until the autumn, when a second vessel is due and the timetable will run past midnight.';
    await resubmit(1, `${writtenArticle.html.replace('real', 'welcome')}<p>${borrowed}</p>`);
    await see('Say what the ferry saves.');
    await checkScreen('review');
    await page.getByRole('tab', { name: 'Changes' }).click();
    expect(await page.locator('del').innerText()).toContain('real');
    await checkScreen('review-changes');
    await page.getByRole('tab', { name: 'Overlaps' }).click();
    expect(await page.locator('mark').first().innerText()).toContain('300 tonnes');
    await checkScreen('review-overlaps');

    await press('Change the price');
    await dialog.getByLabel('Amount').fill('2.5');
    await checkScreen('review-price');
    await submit('Set the price');
    await see('€2.50');
    await press('Schedule');
    await dialog.getByLabel('Publish at').fill('2099-03-01T09:30');
    await checkScreen('review-schedule');
    await submit('Schedule');
    await see(/Scheduled for 1 Mar 2099, 0?9:30/);
    await decide('Publish');
    const asVisitor = () => app.visitor.ask(`{ article(id: ${id}) { isLocked } }`);
    expect(await asVisitor()).toEqual({ article: { isLocked: true } });
    await decide('Unpublish', 'A figure is disputed.');
    expect(await asVisitor()).toEqual({ article: null });
  },
  LONG,
);

test(
  'a moderator works through the queue, and reads the charts',
  async () => {
    const { app, page, see, checkScreen, gather, find, row, press, submit } = await openDesk();
    await page.goto('/newsroom/queue');
    await see('Nothing waits for you');
    const [sourceId] = await gather();
    const ferryId = await find('ferry');
    const [author, reader] = [
      await app.signInAs('AUTHOR', 'Demo author'),
      await app.signInAs('READER', 'Demo reader'),
    ];
    await app.ctx.db.query('update sources set failures = 1 where id = $1', [sourceId]);
    await author.ask(step('submitArticle', await app.draft(author, writtenArticle)));
    await app.digest({ title: 'Getting about', articleIds: [ferryId] });
    await reader.ask(
      `mutation { postComment(articleId: ${ferryId}, text: "https://timetables.example.org/ferry") { id } }`,
    );
    await app.moderator.ask(
      `mutation { setArticlePrice(id: ${ferryId}, price: { amount: 250, currency: "EUR" }) { id } }`,
    );
    await reader.ask(`mutation { placeOrder(input: { articleId: ${ferryId} }) { id } }`);
    for (const kind of [
      'Articles to review',
      'Unpaid invoices',
      'Held comments',
      'Failing sources',
      'Digests with no author',
      'Doubtful categories',
    ]) {
      await see(kind);
    }
    await checkScreen('queue');

    const tab = (name: string) =>
      page.getByRole('navigation', { name: 'Queue' }).getByRole('link', { name }).click();
    await tab('Comments');
    await row('Demo reader').waitFor();
    await checkScreen('queue-comments');
    await press('Approve');
    await see('No held comments');
    await page.getByText('Visible', { exact: true }).click();
    await press('Spam');
    await see('No visible comments');
    await page.getByText('Spam', { exact: true }).click();
    await press('Approve');
    await see('No spam comments');
    await tab('Invoices');
    await see('€2.50');
    await checkScreen('queue-invoices');
    await press('Mark paid');
    await submit('It is paid');
    await see('No unpaid orders');
    expect(await reader.ask(`{ article(id: ${ferryId}) { isLocked commentCount } }`)).toEqual({
      article: { isLocked: false, commentCount: 1 },
    });
    await tab('Categories');
    await see('by a rule');
    await checkScreen('queue-categories');
    await row('Seagrass').getByRole('button', { name: 'Confirm' }).click();
    await see('No category is in doubt');

    const moods = ['A wonderful, happy success.', 'The council met.', 'A terrible, deadly disaster.'];
    const earlier = Array.from({ length: 90 }, (_, n) => ({
      title: moods[n % 3],
      text: `${moods[n % 3]} ${prose(`w${n}x`).slice(0, 60)}`,
      language: 'en',
      publishedAt: new Date(Date.now() - (2 + ((n * n + (n >> 1)) % 26)) * DAY),
    }));
    await givenArticles(app, [FOLLOW_UP, ...earlier]);
    await app.ctx.db.query(
      `insert into daily_views select $1, (now() at time zone 'UTC')::date - n, 60 - n + n * 7 % 13, 10 + n * 5 % 17 from generate_series(0, 27) n`,
      [ferryId],
    );
    await page.goto('/newsroom/charts');
    await page.getByRole('region', { name: 'Trending' }).getByText('2 reports').waitFor();
    await page.getByRole('progressbar', { name: 'Rating of Demo author' }).waitFor();
    await page.locator('.recharts-bar-rectangle path').first().waitFor();
    await checkScreen('charts');
    const audience = page.getByRole('region', { name: 'Audience' });
    await audience.getByRole('button', { name: 'As a table' }).click();
    await audience.getByRole('row', { name: / 60 10$/ }).waitFor();
    await page.getByText('90 days').click();
    await see('By week');
  },
  LONG,
);
