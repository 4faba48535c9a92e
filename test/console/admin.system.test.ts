import { expect, test } from 'vitest';
import { enqueue, on } from '../../src/platform/queue/jobs.js';
import { drainQueue } from '../../src/platform/queue/worker.js';
import { startService } from '../sources/adapters/services.js';
import { graphqlClient, startTestApp } from '../support/app.js';
import { openConsole, PATIENCE } from '../support/console.js';
import { serve } from '../support/loopback.js';
import { startNewsroom } from '../support/newsroom.js';
import { startProxy } from '../support/proxy.js';
import { htmlPage, serveNewspaper, serveSite } from '../support/site.js';
import { serveFeeds, stepsOn } from './steps.js';

test('the first run: an address and an OPML file become articles', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  await admin.ask(`mutation { updateUser(id: ${admin.id}, input: { password: "a long password" }) { id } }`);
  const [first, ...others] = await serveFeeds();
  const site = await serveSite({
    '/': htmlPage('Herald', '', `<link rel="alternate" type="application/rss+xml" href="${first}">`),
  });
  const { page, see, checkScreen } = await openConsole(app);

  await page.goto('/sign-in');
  await page.getByLabel('E-mail address').fill(admin.email);
  await page.getByLabel('Password', { exact: true }).fill('a long password');
  await page.keyboard.press('Enter');
  await page.waitForURL('/admin/start');
  await see('Start gathering');
  await checkScreen('start');

  await page.getByLabel('Site or feed address').fill(site.origin.replace('http', 'ftp'));
  await page.keyboard.press('Enter');
  await see('Nothing was added');
  await page.getByLabel('Site or feed address').fill(site.origin);
  await page.keyboard.press('Enter');
  await see('1 of 1 source');
  await see('Tram line reaches the university');

  const outlines = [...others, `${site.origin}/gone`].map((url) => `<outline type="rss" xmlUrl="${url}"/>`);
  const buffer = Buffer.from(`<opml version="2.0"><body>${outlines.join('')}</body></opml>`);
  await page.getByLabel('OPML file').setInputFiles({ name: 'feeds.opml', mimeType: 'text/xml', buffer });
  await see('Reading the file');
  await app.drainJobs();
  await see(`${outlines.length} of ${outlines.length} sources`);
  await see('1 source could not be read');
  await see('нові трамваї');
  await checkScreen('start-gathered');

  await page.getByRole('link', { name: 'See the sources' }).click();
  await see('Вісник громади');
  await checkScreen('sources');
  await page.getByLabel('Health').selectOption('FAILING');
  await page.waitForURL(/health=FAILING/);
  await page.reload();
  await see(/^1 source$/);
}, 300_000);

test('the first run crawls a site that has no feed', async () => {
  const app = await startTestApp();
  const { origin, stories } = await serveNewspaper();
  const { page, see } = await openConsole(app, await app.signInAs('ADMIN'));
  await page.goto('/admin/start');
  await page.getByLabel('Site or feed address').fill(origin);
  await page.keyboard.press('Enter');
  await page.getByText('1 of 1 source').waitFor({ timeout: 60_000 });
  await see(stories['/news/ferry']);
}, 300_000);

test('an admin looks after sources and proxies, and searches other services', async () => {
  const app = await startTestApp();
  const admin = await app.signInAs('ADMIN');
  const [feed] = await serveFeeds();
  const proxy = await startProxy({ username: 'library', password: 'open sesame' });
  const crossref = await startService('crossref', 4);
  const { page, see, checkScreen } = await openConsole(app, admin);
  const { press, open, choose, fill, finish, dialog } = stepsOn(page);

  await page.goto('/admin/proxies');
  await see('No proxies');
  await press('Add proxy');
  await fill({
    Name: 'Campus',
    Host: proxy.host,
    Port: String(proxy.port),
    'User name': 'library',
    Password: 'open sesame',
  });
  await finish('Save');
  await choose('Edit', 'Campus');
  await fill({ Name: 'Campus library' });
  await finish('Save');
  await see('Campus library');
  await checkScreen('proxies');
  await press('Test');
  await fill({ Address: feed });
  await press('Send');
  await see('The proxy works');
  expect(proxy.requests.at(-1)?.login).toBe('library:open sesame');
  await page.keyboard.press('Escape');

  await page.goto('/admin/sources/new');
  await page.getByLabel('Address').fill(feed);
  await press('Rules');
  await see('Seagrass returns');
  await page.getByRole('textbox', { name: 'Leave out items with' }).fill('title:seagrass');
  await page.keyboard.press('Enter');
  await page
    .getByRole('region', { name: 'Preview' })
    .getByText(/"seagrass"/)
    .waitFor();
  await checkScreen('add-source');
  await press('Add source');
  await see('It has not run yet');
  await press('Run now');
  await see('Tram line reaches the university');
  await checkScreen('source');
  await press('Skipped items');
  await dialog.getByText('Seagrass returns').waitFor();
  await page.keyboard.press('Escape');
  await choose('Pause', 'Harbour Herald');
  await see('Paused');
  await choose('Delete', 'Harbour Herald');
  await page.getByLabel('Delete its articles too').check();
  await finish('Delete');
  await see('No sources yet');
  expect((await admin.ask('{ articles { totalCount } }')).articles.totalCount).toBe(0);

  await page.getByRole('link', { name: 'Add source' }).click();
  // The address comes first, or the preview would ask the real service.
  await page.getByLabel('Address').fill(crossref.url);
  await page.getByLabel('Kind').selectOption('crossref');
  await page.getByLabel(/^Name/).fill('Crossref');
  await page.getByLabel('API key').fill('plus-token');
  await page.getByLabel('Max items').fill('3');
  await page.getByLabel('Query').fill('glaciers');
  await see(/[34] items/);
  await checkScreen('add-source-scholarly');
  await press('Add source');
  await choose('Edit', 'Crossref');
  await page.getByLabel('Max items').fill('');
  await page.getByLabel('Query').fill('ice');
  await checkScreen('edit-source');
  await press('Save');
  await see('It has not run yet');
  const [source] = (await admin.ask('{ sources { nodes { id config } } }')).sources.nodes;
  expect(source.config.query).toBe('ice');
  expect(source.config.maxItems).not.toBe(3);

  await open('Scholarly search');
  await page.getByRole('textbox', { name: 'Services' }).focus();
  await page.keyboard.press('ArrowDown');
  await page.getByRole('option', { name: 'crossref' }).click();
  await page.getByLabel('Keywords').fill('glaciers');
  await page.keyboard.press('Enter');
  await see('4 works');
  expect(JSON.stringify(crossref.requests.at(-1))).toContain('plus-token');
  await press('Save');
  await page.getByRole('link', { name: 'Saved' }).waitFor();
  await checkScreen('scholarly-search');
  expect((await admin.ask('{ articles { totalCount } }')).articles.totalCount).toBe(1);
  await press('Save all');
  await expect.poll(() => page.getByRole('link', { name: 'Saved' }).count(), PATIENCE).toBe(4);
  await press('Keep gathering this search');
  await see('now among the sources');
  expect((await admin.ask('{ sources { nodes { url config } } }')).sources.nodes).toMatchObject([
    { url: expect.stringContaining(crossref.url), config: { query: 'glaciers' } },
    { config: { query: 'ice' } },
  ]);
}, 300_000);

test('an admin gives a source headers and a rule by category, which an edit keeps', async () => {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  const categoryId = await app.category('Ferries');
  const feed =
    '<rss><channel><title>Members’ wire</title><item><title>Ferries run late</title><link>https://example.org/1</link></item></channel></rss>';
  const url = await serve(({ headers }, response) =>
    headers['x-member'] === 'desk: 7' ? response.end(feed) : response.writeHead(403).end(),
  );
  const { page, see, checkScreen } = await openConsole(app, admin);
  const { press, choose } = stepsOn(page);
  const stored = async () =>
    (await admin.ask('{ sources { nodes { accessHeaders quietAfterDays rules { conceptIds } } } }')).sources
      .nodes;

  await page.goto('/admin/sources/new');
  await page.getByLabel('Address').fill(url);
  await page.getByLabel(/^Name/).fill('Wire');
  await press('Proxy and login');
  await page.getByLabel('Other headers').fill('no colon');
  await press('Add source');
  await see('Write each line as Name: value');
  await page.getByLabel('Other headers').fill('X-Member: desk: 7\n\nAccept-Language: uk');
  await press('Rules');
  await page.getByRole('textbox', { name: 'Keep only items about' }).fill('Ferr');
  await page.getByRole('option', { name: 'Ferries' }).click();
  await page.keyboard.press('Escape');
  await see('Ferries run late');
  await press('Add source');
  await choose('Edit', 'Wire');
  await press('Schedule and storage');
  await page.getByLabel('Days without news').fill('3');
  await press('Proxy and login');
  await see('Remove the stored headers');
  await see('Saving keeps the stored login');
  await checkScreen('edit-source-settings');
  await press('Save');
  await press('Run now');
  await see('Ferries run late');
  expect(await stored()).toEqual([
    {
      accessHeaders: ['x-member', 'accept-language'],
      quietAfterDays: 3,
      rules: { conceptIds: [categoryId] },
    },
  ]);
}, 300_000);

test('an admin looks after people, vocabulary, webhooks, jobs and ratings', async () => {
  const app = await startNewsroom({ GLEANER_LOG_LEVEL: 'silent' });
  const admin = await app.signInAs('ADMIN');
  const { page, see, checkScreen } = await openConsole(app, admin);
  const { press, open, row, choose, fill, finish, dialog } = stepsOn(page);

  await page.goto('/admin/users');
  await press('Add user');
  await fill({ Name: 'Нічна зміна', 'E-mail': admin.email, Password: 'a long password' });
  await press('Save');
  await dialog.getByRole('alert').waitFor();
  await checkScreen('add-user');
  await fill({ 'E-mail': 'night@example.org' });
  await finish('Save');
  await choose('Disable', 'Нічна зміна');
  await finish('Disable');
  await row('Нічна зміна').getByText('Disabled').waitFor();
  await checkScreen('users');

  await open('API keys');
  await press('Create key');
  await fill({ Name: 'Front page' });
  await press('Create');
  const withKey = graphqlClient(app.origin, await dialog.locator('code').innerText());
  await withKey.ask('{ articles { totalCount } }');
  await finish('Done');
  await see('Front page');
  await checkScreen('api-keys');
  await press('Revoke');
  await finish('Revoke');
  await see('No keys');
  expect((await withKey.refused('{ articles { totalCount } }')).code).toBe('UNAUTHENTICATED');

  await open('Categories');
  await press('Add category');
  await fill({ Name: 'Transport', Rules: 'ferry' });
  await finish('Save');
  await choose('Add one below', 'Transport');
  await fill({ Name: 'मेट्रो' });
  await finish('Save');
  await see('मेट्रो');
  await checkScreen('categories');
  expect((await admin.ask('{ categories { path rules } }')).categories).toEqual([
    { path: ['Transport'], rules: ['ferry'] },
    { path: ['Transport', 'मेट्रो'], rules: [] },
  ]);

  await open('Gazetteer');
  await press('Add entry');
  await fill({ Name: 'Inner Bay', Aliases: 'Внутрішня затока' });
  await finish('Save');
  const buffer = Buffer.from('name,types,aliases\nHarbour Authority,ORGANIZATION,\nOld Quay,NO_SUCH_TYPE,\n');
  await page.locator('input[type=file]').setInputFiles({ name: 'names.csv', mimeType: 'text/csv', buffer });
  await see('1 saved, 1 left out');
  await see('Внутрішня затока');
  await checkScreen('gazetteer');

  let calls = 0;
  const receiver = await serve((_, response) => void response.end(String(++calls)));
  await open('Webhooks');
  await press('Add webhook');
  await fill({ Address: receiver });
  await page.getByLabel('An article is published').check();
  await press('Save');
  await see(/^whsec_/);
  const secret = await dialog.locator('code').innerText();
  await finish('Done');
  await choose('Replace the secret', receiver);
  await press('Replace');
  await see(/^whsec_/);
  expect(await dialog.locator('code').innerText()).not.toBe(secret);
  await finish('Done');
  await checkScreen('webhooks');
  await page.getByRole('link', { name: 'See the calls' }).click();
  await app.publish(await app.signInAs('AUTHOR'));
  await app.drainJobs();
  await press('Send again');
  await see('It will be sent again');
  await app.drainJobs();
  expect(calls).toBe(2);
  await checkScreen('deliveries');

  await enqueue(app.ctx.db, ['fragile'], [{ payload: {} }]);
  await drainQueue(app.ctx, [
    on({ name: 'shaken' }, 'fragile', () => Promise.reject(new Error('The disk is full.'))),
  ]);
  await open('Jobs');
  await press('Rebuild the search index');
  await finish('Start');
  await page.getByRole('table', { name: 'Tasks' }).getByText('Queued').waitFor();
  await see('The disk is full.');
  await checkScreen('jobs');
  await press('Retry');
  await row('fragile').getByText('Waiting').waitFor();

  await open('Rating weights');
  await page.getByRole('slider', { name: 'Stars' }).press('Home');
  await checkScreen('rating-weights');
  await press('Save and rate again');
  await expect
    .poll(async () => (await admin.ask('{ ratingWeights { stars } }')).ratingWeights.stars, PATIENCE)
    .toBe(0);

  await open('Audit log');
  await see('setRatingWeights');
  await checkScreen('audit-log');
  await page.getByLabel('Find an action').fill('createUser');
  await page.keyboard.press('Enter');
  await expect.poll(() => page.getByRole('button', { name: 'Details' }).count(), PATIENCE).toBe(2);
}, 300_000);
