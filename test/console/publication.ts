import { servePapers } from '../../scripts/demo/serve-papers.js';
import { categories, writtenArticle } from '../../scripts/demo/stories.js';
import { startMailbox } from '../support/mailbox.js';
import { startNewsroom } from '../support/newsroom.js';

/** The demo's papers, gathered and analysed, with one article published and a mailbox. */
export async function startPublication(settings: Record<string, string> = {}) {
  const mailbox = await startMailbox();
  const app = await startNewsroom({ ...mailbox.settings, ...settings });
  const admin = await app.signInAs('ADMIN');
  const author = await app.signInAs('AUTHOR', 'City desk');
  for (const input of categories) {
    await admin.ask('mutation ($input: CreateCategoryInput!) { createCategory(input: $input) { id } }', {
      input,
    });
  }
  const papers = await servePapers();
  try {
    for (const url of papers.urls) {
      const { addSource } = await admin.ask(
        `mutation { addSource(input: { adapter: "rss", url: "${url}", public: true }) { id } }`,
      );
      await admin.ask(`mutation { runSource(id: ${addSource.id}) { id } }`);
    }
    const credits = [
      { title: 'Electric ferry halves the harbour crossing', url: 'https://paper1.example.org/1' },
    ];
    const articleId = await app.publish(author, { ...writtenArticle, slug: 'three-towns', credits });
    await app.drainJobs();
    return { ...app, mailbox, author, articleId };
  } finally {
    papers.stop();
  }
}
