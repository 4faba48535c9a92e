// A real server with work going through it, and a record of everything that the server acknowledged.
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { vi } from 'vitest';
import { ADD_SOURCE, rss } from '../gathering/newsroom.js';
import { graphqlClient } from '../support/app.js';
import { gleanerServe } from '../support/cli.js';
import { serve } from '../support/loopback.js';
import { startMailbox } from '../support/mailbox.js';
import { CREATE_ARTICLE, CREATE_DIGEST, prose, step } from '../support/newsroom.js';
import { sql, type Environment } from './machine.js';

const PASSWORD = 'a long enough password';
const ITEMS = 12;
export const NEVER = '0 0 29 2 *';
export const IMPORT = 'mutation ($content: String!) { importContent(input: { content: $content }) { rows } }';

export const until = <Result>(check: () => Result, interval = 250) =>
  vi.waitFor(check, { timeout: 180_000, interval });

export const stories = (name: string, first = 0) =>
  Array.from({ length: ITEMS }, (_, index) => ({
    title: `Bulletin ${name} ${first + index}`,
    link: `https://example.org/${name}/${first + index}`,
    text: prose(`${name}n${first + index}x`),
  }));

export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export type Desk = Awaited<ReturnType<typeof openDesk>>;

export async function openDesk(database: Environment) {
  const mailbox = await startMailbox();
  const environment = {
    ...database,
    ...mailbox.settings,
    GLEANER_ADMIN_PASSWORD: PASSWORD,
    GLEANER_ALLOW_HOSTS: '127.0.0.1',
  };
  let server = await gleanerServe(environment);

  async function post(path: string, body: string, token?: string) {
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const reply = await fetch(server.origin + path, { method: 'POST', headers, body })
      .then((response) => response.json())
      .catch((error) => Promise.reject(new Failure('NO_ANSWER', error.message)));
    if (reply.errors) throw new Failure(reply.errors[0].extensions.code, reply.errors[0].message);
    return reply;
  }
  const askAs = (token: string) => async (query: string, variables?: object) =>
    Object.values((await post('/graphql', JSON.stringify({ query, variables }), token)).data)[0];
  const signIn = async (email: string) =>
    (
      await graphqlClient(server.origin).ask(
        `mutation { login(email: "${email}", password: "${PASSWORD}") { token } }`,
      )
    ).login.token;
  const token = await signIn('admin@localhost');
  const ask = askAs(token);
  async function hire(name: string, role: string) {
    const input = { name, role, email: `${name}@example.org`, password: PASSWORD };
    const { id } = await ask('mutation ($input: CreateUserInput!) { createUser(input: $input) { id } }', {
      input,
    });
    return { id, email: input.email, ask: askAs(await signIn(input.email)) };
  }

  const authors = [await hire('first', 'AUTHOR'), await hire('second', 'AUTHOR')];
  for (const { id } of authors) {
    await ask(`mutation { updateAuthorProfile(authorId: ${id}, input: { capacity: 100 }) { capacity } }`);
  }
  await ask('mutation { updateDistributionSettings(input: { automatic: true }) { automatic } }');
  const reader = await hire('reader', 'READER');
  await reader.ask('mutation { subscribe(input: { interest: {}, frequency: AT_ONCE }) { id } }');

  // Only a call that was answered counts as received; the answer is slow, so that faults can come before it.
  const calls: { id: string; title: string; isAnswered: boolean }[] = [];
  const receiver = await serve(async (request, response) => {
    const body = await text(request).catch(() => null);
    if (!body) return;
    const call = {
      id: `${request.headers['webhook-id']}`,
      title: JSON.parse(body).data.article.title,
      isAnswered: false,
    };
    calls.push(call);
    await sleep(100);
    call.isAnswered = !response.destroyed;
    response.end();
  });
  await ask(
    `mutation { createWebhook(input: { url: "${receiver}", events: [ARTICLE_PUBLISHED] }) { secret } }`,
  );

  const acknowledged = {
    titles: new Set<string>(),
    digests: [] as string[],
    published: [] as string[],
    tasks: [] as string[],
  };
  const unansweredImports = new Set<string>();
  const promise = (items: { title: string }[]) =>
    items.forEach(({ title }) => acknowledged.titles.add(title));
  let serial = 0;

  /** Each calls `underWay` when the server is in the middle of that kind of work. */
  const work = {
    /** The source has one scheduled run, so nothing but recovery can make up for it. Feeds overlap by half. */
    async gathering(underWay = () => {}) {
      const items = stories('wire', (serial++ * ITEMS) / 2);
      const url = await serve((_, response) => {
        response.end(rss(items));
        underWay();
      });
      const { id } = await ask(ADD_SOURCE, { input: { adapter: 'rss', url, schedule: NEVER } });
      await sql(environment, `update sources set next_run_at = now() where id = ${id}`).catch((error) =>
        Promise.reject(new Failure('NOT_SCHEDULED', error.message)),
      );
      promise(items);
    },

    async upload(underWay = () => {}) {
      const items = stories(`file${serial++}`);
      acknowledged.tasks.push((await post('/import', rss(items), token)).taskId);
      promise(items);
      underWay();
    },

    async import(underWay = () => {}) {
      const items = stories(`text${serial++}`);
      const content = rss(items);
      unansweredImports.add(content);
      underWay();
      await ask(IMPORT, { content });
      unansweredImports.delete(content);
      promise(items);
    },

    async distribution(underWay = () => {}) {
      for (let count = 0; count < 3; count++) {
        acknowledged.digests.push((await ask(CREATE_DIGEST, { input: { title: `Digest ${serial++}` } })).id);
        underWay();
      }
      await ask('mutation { distributeDigests { id } }');
    },

    async delivery(underWay?: () => void) {
      const number = serial++;
      const input = { title: `Bulletin written ${number}`, html: `<p>${prose(`written${number}x`)}</p>` };
      const { id } = await authors[0].ask(CREATE_ARTICLE, { input });
      promise([input]);
      await authors[0].ask(step('submitArticle', id));
      const publishing = ask(step('publishArticle', id)).then(() => acknowledged.published.push(input.title));
      const isCalled = () =>
        vi.waitUntil(() => calls.some(({ title }) => title === input.title), {
          timeout: 180_000,
          interval: 5,
        });
      await Promise.all([publishing, underWay && isCalled().then(underWay)]);
    },
  };

  return {
    environment,
    token,
    ask,
    work,
    acknowledged,
    unansweredImports,
    calls,
    readerMail: () => mailbox.sentTo(reader.email),
    server: () => server,
    restart: async (settings = {}) => void (server = await gleanerServe({ ...environment, ...settings })),
  };
}

/** Keeps all kinds of work going until `stop`, and collects what clients are told when it fails. */
export function keepBusy(desk: Desk) {
  const failures: Failure[] = [];
  let [isStopped, rounds] = [false, 0];
  const note = (error: unknown) => {
    if (!(error instanceof Failure)) throw error;
    if (error.code !== 'NOT_SCHEDULED') failures.push(error);
  };
  const working = (async () => {
    for (; !isStopped; rounds++) {
      await Promise.all(Object.values(desk.work).map((work) => work().catch(note)));
      await sleep(300);
    }
  })();
  return {
    failures,
    /** Waits for a round that begins after this call. */
    async round() {
      const goal = rounds + 2;
      await Promise.race([working, vi.waitUntil(() => rounds >= goal, { timeout: 180_000 })]);
    },
    stop() {
      isStopped = true;
      return working;
    },
  };
}
