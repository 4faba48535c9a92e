// A newsroom in which everything that somebody must not see holds a word that occurs nowhere else.
import { text } from 'node:stream/consumers';
import { symbols } from 'pino';
import { vi } from 'vitest';
import { UserEntity } from '../../src/accounts/index.js';
import { readSetting } from '../../src/platform/index.js';
import { createIssue } from '../periodicals/support.js';
import type { Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { headersOf, keyOf } from '../support/callers.js';
import { png } from '../support/images.js';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { prose, startNewsroom, step } from '../support/newsroom.js';

const DESK = ['moderator', 'admin'];
const STAFF = ['writer', 'author', 'author key', ...DESK];

/** Each marker, and the callers who may see it. */
export const MARKERS = {
  Draftomir: ['writer', ...DESK],
  Draftpicture: ['writer', ...DESK],
  Trashovan: ['writer', ...DESK],
  Schedulon: ['writer', ...DESK],
  Rejectina: ['writer', ...DESK],
  Reviewnotek: ['writer', ...DESK],
  Oldwording: ['writer', ...DESK],
  Privatek: STAFF,
  Annotarium: STAFF,
  Paidovich: ['buyer', ...STAFF],
  Paidpicture: ['buyer', ...STAFF],
  Reprintov: STAFF,
  Spamwordik: ['buyer', ...DESK],
  Topicalia: ['buyer'],
  buyermailbox: ['buyer', 'admin'],
  writermailbox: ['writer', 'admin'],
  addresssecret: ['admin'],
};

/** Nobody may see these again once they are stored. */
const SECRETS = ['headersecret', 'cookiesecret', 'loginsecret', 'proxysecret', 'passwordsecret'];

/** Tests share a database, so these tables are made to count from 1 again. */
const NUMBERED = `articles preview_links comments subscriptions topics orders digests assignments periodicals
  sources categories entities stories tasks`.split(/\s+/);

/** The marker is a name, a keyword and in the summary. "Harbour" finds every article. */
function storyAbout(marker: string) {
  return `Captain ${marker} visited the harbour in Odesa on Monday, ${marker} said. ${marker} praised the harbour.
    Mr ${marker} will return. ${prose(marker.slice(0, 4).toLowerCase())}.`;
}

export async function plantMarkers() {
  const mailbox = await startMailbox();
  const app = await startNewsroom(mailbox.settings);
  const { ctx, moderator } = app;
  for (const table of NUMBERED) await ctx.db.query(`alter sequence ${table}_id_seq restart`);
  const log: string[] = [];
  ctx.log.level = 'debug';
  vi.spyOn(ctx.log[symbols.streamSym], 'write').mockImplementation((line) => log.push(line));

  const admin = await app.signInAs('ADMIN');
  const [writer, buyer] = [await app.signInAs('AUTHOR'), await app.signInAs('READER')];
  const callers = {
    nobody: app.visitor,
    'reader key': await keyOf(app, admin, 'READER'),
    reader: await app.signInAs('READER'),
    buyer,
    'author key': await keyOf(app, admin, 'AUTHOR'),
    author: await app.signInAs('AUTHOR'),
    writer,
    moderator,
    admin,
  };
  for (const name of ['buyer', 'writer']) {
    await admin.ask(
      `mutation { updateUser(id: ${callers[name].id}, input: { email: "${name}mailbox@example.org" }) { id } }`,
    );
  }
  for (const client of [buyer, callers.reader]) {
    await client.ask('mutation { subscribe(input: { interest: {}, frequency: AT_ONCE }) { id } }');
  }
  const calls: string[] = [];
  const hook = await serve(async (request, response) => response.end(void calls.push(await text(request))));
  const { createWebhook } = await admin.ask(`mutation { createWebhook(input: { url: "${hook}",
    events: [ARTICLE_PUBLISHED, ARTICLE_UNPUBLISHED, ARTICLES_GATHERED] }) { secret } }`);

  const { ids, hashes } = await plantArticles(app, writer, buyer);
  const sources = await plantSources(app, admin);
  const digestId = await app.digest({ articleIds: [ids.private, ids.paid, ids.free, ids.reprint] });
  await moderator.ask(`mutation { sendDigest(digestId: ${digestId}, audience: { allSubscribers: true }) }`);
  // A digest that is sent to readers takes its annotations along, so this one comes afterwards.
  await app.drainJobs();
  await moderator.ask(`mutation {
    annotateDigestEntry(digestId: ${digestId}, articleId: ${ids.free}, annotation: "Annotarium") { id } }`);
  await app.assign(digestId, writer.id);
  for (const isPublic of [false, true]) await createIssue(moderator, { public: isPublic, digestId });

  const { postComment } = await buyer.ask(`mutation {
    postComment(articleId: ${ids.free}, text: "Spamwordik") { id }
    reply: postComment(articleId: ${ids.free}, text: "A fine report on the harbour.") { id }
    createTopic(words: "harbour Topicalia") { id } }`);
  await moderator.ask(`mutation { markComment(id: ${postComment.id}, spam: true) { id } }`);
  await callers.reader.ask(`mutation { recordView(id: ${ids.paid}) createTopic(words: "harbour") { id } }`);

  const { createUser } = await admin.ask(`mutation {
    createUser(input: { email: "desk@example.org", name: "Desk", password: "passwordsecret", role: READER }) { id }
    requestPasswordReset(email: "desk@example.org")
    addProxy(input: { name: "Gate", host: "127.0.0.1", port: ${new URL(hook).port}, username: "desk", password: "proxysecret" }) { id } }`);
  await app.drainJobs();
  const secrets = [
    ...SECRETS,
    createWebhook.secret,
    ...Object.values(callers).flatMap(({ token }) => token ?? []),
    /token=([\w-]+)/.exec(mailbox.sentTo('desk@example.org')[0].text!)![1],
    (await ctx.db.manager.findOneByOrFail(UserEntity, { id: createUser.id })).passwordHash,
    await readSetting<string>(ctx.db, 'tokenSigningKey'),
  ];
  return { app, callers, ids, hashes, secrets, log, mailbox, calls, sourceRequests: sources.requests };
}

type Newsroom = Awaited<ReturnType<typeof startNewsroom>>;

async function plantArticles(app: Newsroom, writer: Client, buyer: Client) {
  const { moderator } = app;
  const hashes: string[] = [];
  async function picture(marker: string) {
    const body = Buffer.concat([png(hashes.length), Buffer.from(marker)]);
    const reply = await fetch(`${app.origin}/media`, { method: 'POST', body, headers: headersOf(writer) });
    const { url, hash } = await reply.json();
    hashes.push(hash);
    return `<img src="${url}">`;
  }
  const article = (marker: string, more = '') => ({
    title: `${marker} at the harbour`,
    html: `<p>${storyAbout(marker)}</p>${more}`,
  });

  // First, so that the article with the id 1 is one that strangers may not touch.
  const draft = await app.draft(writer, article('Draftomir', await picture('Draftpicture')));
  await writer.ask(`mutation { createPreviewLink(articleId: ${draft}) { id } }`);
  const trashed = await app.publish(writer, article('Trashovan'));
  await moderator.ask(step('trashArticle', trashed));
  const scheduled = await app.draft(writer, article('Schedulon'));
  const rejected = await app.draft(writer, article('Rejectina'));
  for (const id of [scheduled, rejected]) await writer.ask(step('submitArticle', id));
  await moderator.ask(`mutation { publishArticle(id: ${scheduled}, at: "2999-01-01") { id }
    rejectArticle(id: ${rejected}, note: "Reviewnotek") { id } }`);

  const gathered = { title: 'Harbour report', text: storyAbout('Reprintov') };
  const [hidden, original] = await givenArticles(app, [
    { title: 'Privatek at the harbour', text: storyAbout('Privatek'), isPublic: false },
    gathered,
  ]);
  const [reprint] = await givenArticles(app, [gathered]);

  const free = await app.draft(writer, article('Oldwording'));
  await writer.ask(
    'mutation ($id: ID!, $input: UpdateArticleInput!) { updateArticle(id: $id, input: $input) { id } }',
    {
      id: free,
      input: { ...article('Freeman'), baseVersion: 1, slug: 'free', credits: [{ articleId: original }] },
    },
  );
  const paid = await app.draft(writer, {
    ...article('Paidovich', await picture('Paidpicture')),
    title: 'Harbour deal',
  });
  for (const id of [paid, original]) {
    await moderator.ask(`mutation {
      setArticlePrice(id: ${id}, price: { amount: 250, currency: "EUR" }, teaser: "News of the harbour.") { id } }`);
  }
  for (const id of [free, paid]) {
    await writer.ask(step('submitArticle', id));
    await moderator.ask(`mutation { publishArticle(id: ${id}, note: "Reviewnotek") { id } }`);
  }
  const { placeOrder } = await buyer.ask(`mutation { placeOrder(input: { articleId: ${paid} }) { id } }`);
  await moderator.ask(step('markOrderPaid', placeOrder.id));

  const ids = { draft, trashed, scheduled, rejected, private: hidden, original, reprint, free, paid };
  const category = await app.category('Ports');
  for (const id of [hidden, free, paid, draft]) await app.categorise(id, category);
  return { ids, hashes };
}

/** Two public sources with credentials. One works, and one refuses and repeats what it was sent. */
async function plantSources(app: Newsroom, admin: Client) {
  const requests: string[] = [];
  const origin = await serve(({ url = '', headers }, response) => {
    const login = Buffer.from(headers.authorization?.slice('Basic '.length) ?? '', 'base64').toString();
    requests.push(JSON.stringify([url, headers, login]));
    if (url.startsWith('/refusing')) return void response.writeHead(401).end(requests.at(-1));
    response.end(`<rss version="2.0"><channel><title>Port news</title>
      <item><title>Harbour dredged</title><link>/dredged</link><description>${prose('silt')}</description></item>
      </channel></rss>`);
  });
  const access = {
    headers: { 'X-Key': 'headersecret' },
    cookies: 'session=cookiesecret',
    username: 'desk',
    password: 'loginsecret',
  };
  for (const path of ['feed', 'refusing']) {
    const input = { adapter: 'rss', url: `${origin}/${path}?api_key=addresssecret`, access, public: true };
    const { addSource } = await admin.ask(
      'mutation ($input: AddSourceInput!) { addSource(input: $input) { id } }',
      { input },
    );
    await app.moderator.ask(step('runSource', addSource.id));
  }
  return { requests };
}
