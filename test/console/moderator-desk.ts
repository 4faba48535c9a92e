import { servePapers } from '../../scripts/demo/serve-papers.js';
import { categories } from '../../scripts/demo/stories.js';
import { openConsole } from '../support/console.js';
import { startMailbox } from '../support/mailbox.js';
import { startNewsroom } from '../support/newsroom.js';

/** The demo's papers, gathered and sorted, and a moderator in front of the console. */
export async function openDesk() {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const admin = await app.signInAs('ADMIN');
  const categoryIds: Record<string, string> = {};
  for (const input of categories) {
    const create = 'mutation ($input: CreateCategoryInput!) { createCategory(input: $input) { id } }';
    categoryIds[input.name] = (await admin.ask(create, { input })).createCategory.id;
  }
  const browser = await openConsole(app, app.moderator);
  const { page } = browser;
  const dialog = page.getByRole('dialog');

  return {
    ...browser,
    app,
    categoryIds,
    dialog,
    /** Returns the sources' ids. Their feeds are gone afterwards. */
    async gather() {
      const papers = await servePapers();
      const ids: string[] = [];
      for (const url of papers.urls) {
        const { addSource } = await admin.ask(
          `mutation { addSource(input: { adapter: "rss", url: "${url}", public: true }) { id } }`,
        );
        await admin.ask(`mutation { runSource(id: ${addSource.id}) { id } }`);
        ids.push(addSource.id);
      }
      papers.stop();
      await app.drainJobs();
      return ids;
    },
    async find(query: string): Promise<string> {
      return (await admin.ask(`{ search(query: "${query}") { nodes { id } } }`)).search.nodes[0].id;
    },
    row: (name: string) => page.getByRole('article', { name }),
    press: (name: string) => page.getByRole('button', { name, exact: true }).click(),
    /** Presses a dialog's button, and waits for the dialog to close. */
    async submit(name: string) {
      await dialog.getByRole('button', { name, exact: true }).click();
      await dialog.waitFor({ state: 'detached' });
    },
    async choose(label: string, option: string) {
      await page.getByRole('textbox', { name: label }).click();
      await page.getByRole('option', { name: option }).click();
    },
  };
}
