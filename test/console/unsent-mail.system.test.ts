import { expect, test } from 'vitest';
import { givenArticles } from '../support/articles.js';
import { openConsole } from '../support/console.js';
import { startMailbox } from '../support/mailbox.js';
import { prose, startNewsroom } from '../support/newsroom.js';

test('a digest that did not go out says so, and can be tried now', async () => {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const articleIds = await givenArticles(app, [{ title: 'A comet returns', text: prose('a') }]);
  await app.drainJobs();
  for (const reader of [await app.signInAs('READER'), await app.signInAs('READER')]) {
    await reader.ask('mutation { subscribe(input: { interest: {} }) { id } }');
  }
  const { page, see, checkScreen } = await openConsole(app, await app.signInAs('ADMIN'));
  const press = (name: string) => page.getByRole('button', { name, exact: true }).first().click();

  mailbox.refuseWith(554);
  await page.goto(`/newsroom/digests/${await app.digest({ articleIds })}`);
  await press('Send to readers');
  await see('2 readers will get it');
  await press('Send');
  await see('Still going to 2 readers');
  await app.drainJobs();
  await see('It has not reached 2 readers');
  await checkScreen('digest-unsent');

  mailbox.refuseWith(null);
  await page.goto('/admin/deliveries?status=FAILED');
  await see('Try all now');
  await checkScreen('deliveries-failing');
  await press('Try now');
  await see('It will be sent again');
  await app.drainJobs();
  expect(mailbox.received).toHaveLength(1);
  await press('Try all now');
  await see('1 delivery will be tried now');
  await app.drainJobs();
  expect(mailbox.received).toHaveLength(2);
}, 120_000);
