import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { openConsole, PATIENCE } from '../support/console.js';
import { DAY, startNewsroom } from '../support/newsroom.js';

// The last two things in it stand for markup that got past the server.
const BODY = `<p>The river rose two metres overnight, and the <a href="https://example.org/">port</a> closed.</p>
  <h2>What comes next</h2><blockquote>We expect the water to fall by Friday.</blockquote>
  <p><img src="https://example.org/quay.jpg" alt="The quay" onerror="document.title = 'ran'"></p>
  <script>document.title = 'ran'</script>`;

test('a visitor pages, filters and reads the catalogue, which updates by itself', async () => {
  const app = await startNewsroom();
  const { page, see, checkScreen, allowError } = await openConsole(app);
  await page.goto('/');
  await see('No articles yet');
  await page.keyboard.press('Tab');
  expect(await page.locator(':focus').innerText()).toBe('Skip to the content');

  const [flood] = await givenArticles(app, [
    {
      title: 'Floods close the river port',
      text: 'The river rose two metres overnight.',
      html: BODY,
      byline: 'Port desk',
    },
    {
      title: 'У Львові відкрили нову бібліотеку',
      text: 'Бібліотека працюватиме щодня, і її фонди є відкритими для всіх.',
    },
    { title: 'दिल्ली में नई मेट्रो लाइन शुरू', text: 'नई लाइन से हर दिन लाखों यात्रियों को सुविधा मिलेगी।' },
    ...Array.from({ length: 19 }, (_, day) => ({
      title: `Bulletin ${day}`,
      publishedAt: new Date(Date.now() - (day + 1) * DAY),
    })),
  ]);
  await app.categorise(flood, await app.category('Weather'));
  await page.reload();
  await see('22 articles');
  expect(await page.getByRole('heading', { name: 'दिल्ली' }).getAttribute('lang')).toBe('hi');
  await checkScreen('catalogue');
  await page.getByRole('button', { name: 'Show more' }).click();
  await expect.poll(() => page.getByRole('article').count(), PATIENCE).toBe(22);

  await app.publish(await app.signInAs('AUTHOR'), { title: 'Just published' });
  await app.drainJobs();
  await see('Just published');

  await page.getByRole('textbox', { name: 'Category' }).click();
  await page.getByRole('option', { name: 'Weather' }).click();
  await page.waitForURL(/category=/);
  await page.reload();
  await see('1 article,');
  // Chromium reports the handler while the sanitiser parses it.
  allowError(/inline event handler/);
  await page.getByRole('link', { name: 'Floods close' }).click();
  await page.getByRole('link', { name: 'Image: The quay' }).waitFor();
  expect(await page.locator('main script, main [onerror]').count()).toBe(0);
  await checkScreen('article');
  expect(await page.title()).toBe('Floods close the river port · Gleaner');

  await page.goto('/no/such/screen');
  await see('There is no such page');
  await page.setViewportSize({ width: 390, height: 844 });
  await page.getByRole('button', { name: 'Use the dark theme' }).click();
  await page.locator('html[data-mantine-color-scheme=dark]').waitFor();
  await page.getByRole('button', { name: 'Menu' }).click();
  await page.getByRole('navigation').getByRole('link', { name: 'Catalogue' }).click();
  await see('23 articles');
}, 120_000);

test('a person signs in, signs in again when the session ends, and signs out', async () => {
  const app = await startTestApp();
  const [id] = await givenArticles(app, [{ title: 'For staff only', isPublic: false }]);
  const admin = await app.signInAs('ADMIN');
  const author = await app.signInAs('AUTHOR');
  const setPassword = (password: string) =>
    admin.ask(`mutation { updateUser(id: ${author.id}, input: { password: "${password}" }) { id } }`);
  await setPassword('the first password');
  const { page, see, checkScreen, allowError } = await openConsole(app);
  async function submit(password: string) {
    await page.getByLabel('Password', { exact: true }).fill(password);
    await page.keyboard.press('Enter');
  }

  await page.goto(`/read/${id}`);
  await see('There is no such article');
  await page.getByRole('link', { name: 'Sign in' }).click();
  await page.getByLabel('E-mail address').fill(author.email);
  await submit('a wrong password');
  await see('the password is wrong');
  await checkScreen('sign-in');
  await submit('the first password');
  await page.waitForURL(`/read/${id}`);
  await see('For staff only');

  allowError(/status of 401/);
  await setPassword('the second password');
  await page.getByRole('navigation').getByRole('link', { name: 'Catalogue' }).click();
  await see('Your session has ended');
  await checkScreen('session-ended');
  await submit('the second password');
  await see('1 article,');

  await page.getByRole('button', { name: 'Account of' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await see('No articles yet');

  const signedIn = await openConsole(app, admin);
  await signedIn.page.goto('/sign-in?next=//example.org');
  await signedIn.page.waitForURL('/newsroom/inbox');
  await signedIn.see('For staff only');
  await signedIn.page.goto('/about');
  const current = signedIn.page.locator('nav [aria-current=page]');
  const bottomOfCurrent = () => current.evaluate((link) => link.getBoundingClientRect().bottom);
  await expect.poll(bottomOfCurrent, PATIENCE).toBeLessThan(signedIn.page.viewportSize()!.height);
}, 120_000);
