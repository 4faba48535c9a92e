import { readFile } from 'node:fs/promises';
import { strFromU8, unzipSync } from 'fflate';
import type { Locator, Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { startStripe } from '../orders/stripe-stand-in.js';
import { givenArticles } from '../support/articles.js';
import { openConsole, PATIENCE } from '../support/console.js';
import { step } from '../support/newsroom.js';
import { startPublication } from './publication.js';

const LONG = 600_000;
const SCREENED = /Waiting for a moderator|Hidden as spam/;

function controlsOf(page: Page) {
  const named =
    (role: Parameters<Page['getByRole']>[0]) =>
    (name: string | RegExp, within: Page | Locator = page) =>
      within.getByRole(role, { name, exact: true });
  return {
    button: named('button'),
    link: named('link'),
    field: (name: string) =>
      page.getByLabel(name, { exact: true }).and(page.locator('input, textarea, select')),
    go: (name: string) => page.getByRole('navigation').getByRole('link', { name }).click(),
    async download(control: Locator) {
      const [file] = await Promise.all([page.waitForEvent('download'), control.click()]);
      return readFile(await file.path());
    },
  };
}

test(
  'a visitor searches, asks and reads, and gathered markup stays text',
  async () => {
    const app = await startPublication();
    const markup = `<img src=x onerror="document.title='ran'">`;
    await givenArticles(app, [
      {
        title: 'Summit opens',
        text: 'President Emmanuel Macron visited Berlin on Monday for talks on energy.',
      },
      {
        title: `Zeppelin ${markup}`,
        byline: markup,
        text: `A zeppelin ${markup} landed.`,
        html: `<p><a href="javascript:document.title='ran'">Zeppelin</a></p><iframe srcdoc="x"></iframe>
        <script>document.title='ran'</script>`,
        url: "javascript:document.title='ran'",
      },
    ]);
    await app.drainJobs();
    const { page, see, checkScreen } = await openConsole(app);
    const { button, link, field, go } = controlsOf(page);
    async function search(query: string) {
      await field('Search the articles').fill(query);
      await page.keyboard.press('Enter');
    }

    await page.goto('/');
    await see('मेट्रो की नई लाइन');
    await checkScreen('reader-catalogue');
    await page.keyboard.press('/');
    await page.keyboard.type('harb');
    await page.getByRole('option', { name: 'harbour', exact: true }).click();
    await page.waitForURL('/?q=harbour');
    await page.locator('mark', { hasText: 'harbour' }).first().waitFor();

    await search('ferry tram library');
    await page.getByRole('group', { name: 'Category' }).getByRole('button', { name: 'Culture' }).waitFor();
    await checkScreen('reader-search');
    await page.getByRole('group', { name: 'Narrow by a word' }).getByRole('button').first().click();
    await page.waitForURL(/AND/);
    await page.goBack();
    await page.getByRole('group', { name: 'Category' }).getByRole('button', { name: 'Culture' }).click();
    await page.waitForURL(/category=/);
    await page.reload();
    await see(/^1 match$/);
    await see('Old customs house');
    await button('Clear the filters').click();

    await search('telescpoe');
    await see('Nothing matches');
    await checkScreen('reader-no-match');
    await button('telescope').click();
    await page.locator('mark', { hasText: 'telescope' }).first().waitFor();
    await search('!!!');
    await see('This could not be loaded');
    await checkScreen('reader-bad-search');

    await search('zeppelin');
    await see(`A zeppelin ${markup} landed`);
    await link(`Zeppelin ${markup}`).click();
    await see('Sign in to rate');
    expect(await page.locator('main').locator('img, script, iframe, [href^=javascript]').count()).toBe(0);
    expect(await page.title()).toBe(`Zeppelin ${markup} · Gleaner`);

    await go('Catalogue');
    await link(/मेट्रो की नई लाइन/).click();
    await see('Nobody has commented');
    await checkScreen('reader-article-hindi');

    await go('Ask');
    await field('Your question').fill('Who visited Berlin?');
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Emmanuel Macron' }).waitFor();
    await checkScreen('reader-ask');
    await page.goto('/ask?q=Who+painted+the+moon');
    await see('No answer was found');

    await go('About and help');
    await see('Keeping up');
    await checkScreen('reader-about');

    const sitemap = await (await fetch(`${app.origin}/sitemap.xml`)).text();
    const feed = await (await fetch(`${app.origin}/feed.json?origin=WRITTEN`)).json();
    for (const address of [
      /<loc>(.+?)<\/loc>/.exec(sitemap)[1],
      feed.items[0].url,
      '/read/slug/three-towns',
    ]) {
      await page.goto(address, { referer: 'https://example.org/' });
      await see('frequency will decide');
    }
    const views = async () =>
      (await app.author.ask(`{ article(id: ${app.articleId}) { views { direct referred } } }`)).article.views;
    await expect.poll(views, PATIENCE).toEqual({ direct: 0, referred: 1 });
  },
  LONG,
);

test(
  'a reader rates, discusses, teaches a topic and subscribes',
  async () => {
    const app = await startPublication();
    const reader = await app.signInAs('READER', 'Early commuter');
    const other = await app.signInAs('READER', 'Пасажирка');
    let parentId = null;
    for (const text of [
      'Нічного трамвая справді бракує.',
      'The late shift ends at two.',
      'A <b>third</b> level.',
    ]) {
      const post = `mutation { postComment(articleId: ${app.articleId}, text: "${text}", parentId: ${parentId}) { id } }`;
      parentId = (await (parentId ? app.author : other).ask(post)).postComment.id;
    }
    const { page, see, checkScreen } = await openConsole(app, reader);
    const { button, link, field, go } = controlsOf(page);

    await page.goto(`/read/${app.articleId}`);
    await field('4 stars').press('Space');
    await see('4 of 5, from 1 vote');
    await button('Show 1 more reply').click();
    await see('A <b>third</b> level.');
    await button('Reply', page.getByRole('group', { name: 'Comment by Пасажирка' })).click();
    await field('Your reply').fill('The ferry runs later.');
    await button('Post the reply').click();
    await see('4 comments');
    await button('Edit').click();
    await field('Your comment').fill('The ferry runs later from the autumn.');
    await page.keyboard.press('Control+Enter');
    await see('edited');
    await field('Add a comment').fill(
      'Check out my channel and subscribe! Earn money fast http://example.org/win',
    );
    await button('Post the comment').click();
    await see(SCREENED);
    await checkScreen('reader-article');
    await button('Delete').last().click();
    await button('Delete', page.getByRole('dialog')).click();
    await page.getByText(SCREENED).waitFor({ state: 'hidden' });

    await go('For you');
    await see('Your interests');
    expect(await link(/Three towns/).count()).toBe(0);
    await checkScreen('reader-for-you');

    await go('Topics');
    await see('No topics yet');
    await field('A word or two').fill('ferry tram library');
    await page.keyboard.press('Enter');
    const row = (text: string) => page.getByRole('article').filter({ hasText: text });
    await button('Relevant', row('Tram line reaches')).click();
    await see('Relevant (1)');
    await button('Relevant', row('Electric ferry halves')).click();
    await see('Relevant (2)');
    await button('Relevant', row('Three towns')).click();
    await see('Relevant (3)');
    await button('Not relevant', row('Old customs house')).click();
    await see('Not relevant (1)');
    await row('Old customs house').waitFor({ state: 'hidden' });
    await checkScreen('reader-topic');
    await page.getByText('Not relevant (1)').click();
    await button('Undo', row('Old customs house')).click();
    await see('Not relevant (0)');
    await page.getByText('To mark').click();
    await page.getByRole('group', { name: 'Narrow by a word' }).getByRole('button').first().click();
    await see('Narrowed to');
    await button('Follow by e-mail').click();
    await field('How often').selectOption('Every week');
    await field('Day').selectOption('Friday');
    await button('Subscribe').click();
    await see('You are subscribed');
    await go('Topics');
    await see('3 marked relevant, 0 not');
    await checkScreen('reader-topics');

    await go('Subscriptions');
    await see('Every Friday at 07:00');
    await button('New subscription').click();
    await field('With the words').fill('glacier');
    await field('Subject of the mail').fill('Ice news');
    await checkScreen('reader-subscribe');
    await field('How often').selectOption('As articles arrive');
    await button('Subscribe').click();
    await row('Ice news').waitFor();

    await app.publish(app.author, { title: 'The glacier retreats', html: '<p>It lost forty metres.</p>' });
    await app.drainJobs();
    const mail = app.mailbox.sentTo(reader.email).find(({ subject }) => subject.includes('Ice news'));
    await page.goto(/http\S+\/articles\/\d+/.exec(mail.text)[0]);
    await see('Rate this article');
    await page.goto(/http\S+\/unsubscribe\/[\w-]+/.exec(mail.text)[0]);
    await button('Unsubscribe').waitFor();
    await checkScreen('unsubscribe');
    await button('Unsubscribe').click();
    await see('no more mail');
    await page.goto('/subscriptions');
    await see('Paused');
    await checkScreen('reader-subscriptions');
    await button('Resume').click();
    await button('Change', row('Ice news')).click();
    await field('How often').selectOption('Every day');
    await button('Save').click();
    await see('Every day at 07:00');
    await button('Delete', row('Every Friday')).click();
    await button('Delete the subscription').click();
    await page.getByRole('switch', { name: 'Digests from the editors' }).click();
    await expect
      .poll(() => reader.ask('{ receivesDigests mySubscriptions { name paused } }'), PATIENCE)
      .toEqual({ receivesDigests: false, mySubscriptions: [{ name: 'Ice news', paused: false }] });
  },
  LONG,
);

test(
  'a visitor registers, buys, downloads, resets the password and leaves',
  async () => {
    const stripe = await startStripe();
    const app = await startPublication(stripe.settings);
    const { createPeriodical } = await app.moderator.ask(
      'mutation { createPeriodical(input: { public: true }) { id } }',
    );
    await app.moderator.ask(`mutation {
    setArticlePrice(id: ${app.articleId}, price: { amount: 250, currency: "EUR" }) { id }
    setPeriodicalPrice(id: ${createPeriodical.id}, price: { amount: 900, currency: "EUR" }) { id }
  }`);
    const email = 'newcomer@example.org';
    const { page, see, checkScreen, allowOrigin } = await openConsole(app);
    allowOrigin(stripe.settings.STRIPE_API_URL);
    const { button, link, field, go, download } = controlsOf(page);
    async function followMailedLink() {
      await field('E-mail address').fill(email);
      await button('Send me a link').click();
      await see('Check your e-mail');
      await app.drainJobs();
      await page.goto(
        /http\S+/.exec(app.mailbox.sentTo(email).findLast(({ text }) => text.includes('token=')).text)[0],
      );
    }
    async function chooseInMenu(name: string) {
      await button(/Account of/).click();
      await page.getByRole('menuitem', { name }).click();
    }

    await page.goto(`/read/${app.articleId}`);
    await link('Sign in to buy for €2.50').click();
    await link('Create an account').click();
    await button('Send me a link').waitFor();
    await checkScreen('reader-register');
    await followMailedLink();
    await field('Name').fill('Newcomer');
    await field('New password').fill('the first password');
    await checkScreen('reader-verify');
    await button('Create the account').click();
    await button('Account of Newcomer').waitFor();

    await see(/^€2\.50$/);
    await link(/Three towns/).click();
    await button('Pay €2.50 by card').waitFor();
    expect(await page.locator('main').innerText()).not.toContain('frequency will decide');
    await checkScreen('reader-paywall');
    await button('Pay €2.50 by invoice').click();
    await see('Waiting for payment');
    await button('Cancel').click();
    await button('Give up the order').click();
    await see('Cancelled');
    await page.goBack();
    await button('Pay €2.50 by invoice').click();
    await see('Please quote INV-');
    await checkScreen('reader-orders');
    const { orders } = await app.moderator.ask('{ orders(status: PENDING) { nodes { id } } }');
    await app.moderator.ask(step('markOrderPaid', orders.nodes[0].id));
    await link('Read').click();
    await see('frequency will decide');
    await go('Catalogue');
    await page.getByRole('article').filter({ hasText: 'Three towns' }).getByText('Bought').waitFor();

    await go('Periodicals');
    await button('Pay €9.00 by card').waitFor();
    await checkScreen('reader-issues');
    await button('Pay €9.00 by card').click();
    await see('Stand-in checkout');
    const [session] = stripe.sessions;
    await page.goto(session.form.get('success_url'));
    await link('Pay now').waitFor();
    const paid = { id: session.id, payment_status: 'paid', amount_total: 900, currency: 'eur' };
    await stripe.notify(app.origin, 'completed', paid);
    const files = unzipSync(await download(link('Download as EPUB')));
    expect(
      Object.values(files)
        .map((file) => strFromU8(file))
        .join(),
    ).toContain('timetable will run past midnight');

    await chooseInMenu('Sign out');
    await link('Sign in').waitFor();
    expect(new URL(page.url()).pathname).toBe('/');
    await link('Sign in').click();
    await link('Forgotten your password?').click();
    await button('Send me a link').waitFor();
    await checkScreen('reader-forgot');
    await followMailedLink();
    const resetLink = page.url();
    await field('New password').fill('the second password');
    await button('Save the password').click();
    await button('Account of Newcomer').waitFor();
    await page.goto(resetLink);
    await field('New password').fill('a link works once');
    await button('Save the password').click();
    await page.getByRole('main').getByRole('alert').waitFor();
    await checkScreen('reader-reset');

    await chooseInMenu('Your account');
    await field('Current password').fill('the second password');
    await field('New password').fill('the third password');
    await checkScreen('reader-account');
    await button('Change the password').click();
    await see('Your password is changed');
    expect(JSON.parse(String(await download(button('Download my data')))).orders).toHaveLength(3);
    await button('Clear the history').click();
    await button('Clear it').click();
    await see('history is cleared');
    await button('Delete my account').click();
    await page.getByRole('dialog').getByLabel('Current password').fill('the third password');
    await button('Delete for good').click();
    await see('Your account is deleted');
    await page.waitForURL('/');
    expect(await app.ctx.db.query('select from users where email = $1', [email])).toEqual([]);
  },
  LONG,
);
