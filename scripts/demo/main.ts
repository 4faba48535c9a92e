// Fills an empty Gleaner with a small newsroom, through the same use cases and adapters as real work.
import { randomBytes } from 'node:crypto';
import { createUser, ensureAdmin, UserEntity } from '../../src/accounts/index.js';
import { openApp } from '../../src/app/open-app.js';
import type { AppContext } from '../../src/app/background.js';
import { rateArticle } from '../../src/audience/votes/index.js';
import { ArticleEntity } from '../../src/articles/index.js';
import { createCategory } from '../../src/pipeline/index.js';
import { distributeDigests } from '../../src/newsroom/assignments/index.js';
import { createDigest } from '../../src/newsroom/digests/index.js';
import { createArticle, publishArticle, submitArticle } from '../../src/newsroom/editorial/index.js';
import { addSource, runSource, setSourcePaused } from '../../src/intake/index.js';
import { readConfig } from '../../src/platform/config.js';
import { messageOf, type Role } from '../../src/platform/index.js';
import { servePapers } from './serve-papers.js';
import { categories, writtenArticle } from './stories.js';

const QUERY =
  '{ articles(first: 5) { nodes { title language summary source { name } categories { name } } } }';

function printSignIn(role: Role, email: string, password: string): void {
  console.log(`  ${role.padEnd(10)} ${email.padEnd(24)} ${password}`);
}

/** Makes an account, prints its sign-in and returns the context in which it acts. */
async function hire(ctx: AppContext, role: Role, handle: string): Promise<AppContext> {
  const account = { email: `${handle}@example.org`, password: randomBytes(9).toString('base64url') };
  const user = await createUser(ctx, { ...account, name: `Demo ${handle}`, role });
  printSignIn(role, account.email, account.password);
  return { ...ctx, actor: { role, userId: user.id } };
}

async function gatherPapers(ctx: AppContext): Promise<void> {
  const papers = await servePapers();
  try {
    for (const url of papers.urls) {
      const source = await addSource(ctx, { adapter: 'rss', url, public: true });
      const run = await runSource(ctx, source.id);
      if (run.error) throw new Error(run.error);
      // The feeds exist only while this script runs.
      await setSourcePaused(ctx, source.id, true);
    }
  } finally {
    papers.stop();
  }
}

async function fillNewsroom(ctx: AppContext): Promise<void> {
  const { manager } = ctx.db;
  if ((await manager.exists(ArticleEntity)) || (await manager.count(UserEntity)) > 1) {
    throw new Error('This Gleaner is in use already. Set GLEANER_DATA_DIR to a new folder for the demo.');
  }
  console.log('Sign-ins, shown only this once:');
  const admin = await ensureAdmin(ctx);
  if (admin) printSignIn('ADMIN', admin.email, admin.password);
  const moderator = await hire(ctx, 'MODERATOR', 'moderator');
  const authors = [await hire(ctx, 'AUTHOR', 'author1'), await hire(ctx, 'AUTHOR', 'author2')];
  const reader = await hire(ctx, 'READER', 'reader');

  const subjects = [];
  for (const category of categories) subjects.push(await createCategory(moderator, category));
  await gatherPapers(ctx);
  for (const { id, name } of subjects) {
    await createDigest(moderator, { title: `${name} this week`, filter: { categoryId: id } });
  }

  const [assignment] = await distributeDigests(moderator);
  const author = authors.find(({ actor }) => actor.userId === assignment?.authorId);
  if (!author) throw new Error('No digest was assigned.');
  const articleId = await createArticle(author, { ...writtenArticle, assignmentId: assignment?.id });
  await submitArticle(author, articleId);
  await publishArticle(moderator, articleId);
  await rateArticle(reader, articleId, 5);

  const { host, port } = ctx.config;
  console.log(`\nRun "npm start", open http://${host}:${port}/graphql and try:\n\n  ${QUERY}`);
}

const app = await openApp(readConfig({ ...process.env, GLEANER_ALLOW_HOSTS: '127.0.0.1' }));
try {
  await fillNewsroom(app.ctx);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  await app.close();
}
