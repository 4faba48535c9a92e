import { strFromU8, unzipSync } from 'fflate';
import { getNamedType, isObjectType, type GraphQLEnumType } from 'graphql';
import { expect, test } from 'vitest';
import type { Client } from '../support/app.js';
import { headersOf } from '../support/callers.js';
import { OPERATIONS, plainValues, SCHEMA } from '../support/operations.js';
import { MARKERS, plantMarkers } from './planted.js';
import { walk, type Values } from './walk.js';

type Planted = Awaited<ReturnType<typeof plantMarkers>>;
type Outputs = [where: string, text: string][];

// These ask other servers, and give nothing that is stored.
const SKIPPED = ['searchSources', 'previewSource'];
const IN_ARTICLES = [
  'Draftomir',
  'Trashovan',
  'Schedulon',
  'Rejectina',
  'Privatek',
  'Paidovich',
  'Reprintov',
];
const quoted = (texts: string[]) => texts.map((text) => JSON.stringify(text));

/** No value holds a whole marker, since some answers repeat the question. */
function valuesFor({ ids }: Planted): Values {
  const articleIds = Object.values(ids);
  return {
    ID: [1, 2],
    Int: [1],
    Boolean: ['true'],
    String: quoted(['harbour']),
    'article.id': articleIds,
    'entity.id': Array.from({ length: 14 }, (_, index) => index + 1),
    'story.id': [1, 2, 3, 4, 5],
    'revisions.articleId': [ids.draft, ids.trashed, ids.free, ids.paid],
    'revisionDifference.articleId': [ids.draft, ids.free, ids.paid],
    'statistics.articleId': ['null', ids.draft],
    'articles.filter': ['{ includeDuplicates: true }'],
    'search.order': ['RELEVANCE'],
    'search.query': quoted(['harbour', IN_ARTICLES.map((marker) => `${marker.slice(0, -1)}x`).join(' ')]),
    'searchCompletions.text': quoted(IN_ARTICLES.map((marker) => marker.slice(0, 5))),
    'archive.type': ['null', '"PERSON"'],
    'cooccurrence.rows': ['CATEGORY'],
    question: quoted(['Who visited the harbour?']),
    slug: quoted(['free', 'harbour-deal', 'draftomir-at-the-harbour', 'trashovan-at-the-harbour']),
    link: quoted(['/preview/1']),
    language: quoted(['en']),
    words: [200],
    audience: ['{ allSubscribers: true }'],
    rules: ['{}'],
  };
}

/** What the server's plain addresses give the caller, and what the links in their answers give anybody. */
async function fetchAddresses({ app, ids, hashes }: Planted, client: Client, replies: Outputs) {
  const formats = (SCHEMA.getType('ExportFormat') as GraphQLEnumType).getValues();
  const exports = await Promise.all(
    formats.map(({ name }) => client.send(`{ exportAddress(format: ${name}) }`)),
  );
  const paths = [
    ...['atom', 'rss', 'json'].flatMap((format) => [`feed.${format}`, `feed.${format}?query=harbour`]),
    ...['sitemap.xml', 'sitemap-0.xml', 'sitemap-1.xml', 'export', 'preview/1', 'metrics'],
    ...['1.zip', '1.epub', '2.zip', '2.epub'].map((file) => `periodicals/${file}`),
    ...Object.values(ids).map((id) => `articles/${id}`),
    ...hashes.map((hash) => `media/${hash}`),
  ];
  const own = [
    ...paths.map((path) => `${app.origin}/${path}`),
    ...exports.flatMap(({ data }) => data?.exportAddress ?? []),
  ];
  const links = replies.flatMap(
    ([, text]) => text.replaceAll('&amp;', '&').match(/http:[^"\\\s<>)]+/g) ?? [],
  );
  const requests = [
    ...own.map((url) => ({ url, headers: headersOf(client) })),
    ...[...new Set(links)]
      .filter((url) => url.startsWith(`${app.origin}/`))
      .map((url) => ({ url, headers: {} })),
  ];
  const outputs: Outputs = [];
  for (const { url, headers } of requests) {
    const reply = await fetch(new URL(url, app.origin), { headers });
    expect(reply.status, url).toBeLessThan(500);
    const bytes = new Uint8Array(await reply.arrayBuffer());
    const files = reply.headers.get('content-type')?.includes('zip')
      ? Object.values(unzipSync(bytes))
      : [bytes];
    outputs.push([url, files.map((file) => strFromU8(file)).join()]);
  }
  return outputs;
}

function placesOf(marker: string, outputs: Outputs) {
  return outputs
    .filter(([, text]) => text.toLowerCase().includes(marker.toLowerCase()))
    .map(([where]) => where);
}

function leaksTo(caller: string, outputs: Outputs, secrets: string[]) {
  const hidden = Object.keys(MARKERS).filter((marker) => !MARKERS[marker].includes(caller));
  return [...hidden, ...secrets].flatMap((marker) =>
    placesOf(marker, outputs)
      .slice(0, 4)
      .map((where) => `${caller} sees ${marker} at ${where}`),
  );
}

/** The fields that a query can reach. */
function fieldsUnder(type, found = new Set<string>()) {
  for (const field of Object.values(type.getFields())) {
    const [name, target] = [`${type.name}.${field.name}`, getNamedType(field.type)];
    if (found.has(name) || SKIPPED.includes(field.name)) continue;
    found.add(name);
    if (isObjectType(target)) fieldsUnder(target, found);
  }
  return found;
}

test('each caller finds the markers that are meant for them, and by no path any other', async () => {
  const planted = await plantMarkers();
  const { callers, secrets } = planted;
  const faults = [];
  const reached = new Set<string>();
  for (const [caller, client] of Object.entries(callers)) {
    const replies = await walk(client, valuesFor(planted), SKIPPED, reached);
    const outputs = [...replies, ...(await fetchAddresses(planted, client, replies))];
    faults.push(...leaksTo(caller, outputs, secrets));
    for (const [marker, allowed] of Object.entries(MARKERS)) {
      if (allowed.includes(caller) && placesOf(marker, outputs).length === 0) {
        faults.push(`${caller} misses ${marker}`);
      }
    }
    // A count of hits would confirm a guess at a hidden word.
    for (const marker of IN_ARTICLES.filter((word) => !MARKERS[word].includes(caller))) {
      const { search } = await client.ask(`{ search(query: "${marker}") { totalCount } }`);
      if (search.totalCount > 0) faults.push(`${caller} can search for ${marker}`);
    }
  }
  faults.push(...leaksTo('the log', [['the log', planted.log.join()]], secrets));
  const unreached = [...fieldsUnder(SCHEMA.getQueryType())].filter((name) => !reached.has(name));
  expect(faults).toEqual([]);
  const neglected = unreached.filter((name) =>
    /^(Article|Snippet|User|Source|Comment|Order|Digest|Story|Entity)\./.test(name),
  );
  expect(neglected, 'Plant what these fields need in test/access/planted.ts').toEqual([]);
}, 300_000);

test("strangers can change nothing of another's, and no refusal, mail, webhook or log line tells what it holds", async () => {
  const { app, callers, secrets, log, mailbox, calls, sourceRequests } = await plantMarkers();
  const faults = [];
  // Whatever has the id 1 belongs to the writer, the buyer or the desk.
  const byId = OPERATIONS.filter(
    ({ kind, args }) => kind === 'mutation' && args.some(({ type }) => `${type}` === 'ID!'),
  );
  for (const caller of ['nobody', 'reader key', 'reader', 'author key', 'author']) {
    for (const { name, args, text } of byId) {
      const { errors } = await callers[caller].send(text, plainValues(args));
      const code = errors?.[0].extensions.code;
      if (!['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'].includes(code)) {
        faults.push(`${name} gives ${caller} ${code}`);
      }
      faults.push(...leaksTo(caller, [[name, JSON.stringify(errors ?? '')]], secrets));
    }
  }

  const mailOf = (address: string): Outputs =>
    mailbox.sentTo(address).map((mail) => ['mail', `${mail.subject} ${mail.text} ${mail.html}`]);
  const webhook: Outputs = calls.map((call) => ['a webhook', call]);
  faults.push(
    ...leaksTo('reader', mailOf(callers.reader.email), secrets),
    ...leaksTo('nobody', webhook, secrets),
  );
  expect(placesOf('Freeman', mailOf(callers.reader.email))).not.toEqual([]);
  expect(placesOf('Paidovich', mailOf('buyermailbox@example.org'))).not.toEqual([]);
  expect(placesOf('Freeman', webhook)).not.toEqual([]);
  expect(sourceRequests[0]).toMatch(
    /(?=.*addresssecret)(?=.*headersecret)(?=.*cookiesecret)(?=.*loginsecret)/,
  );

  // A database's error holds the row that it refused, and a mail server's holds the address.
  await app.ctx.db.query('alter table articles add check (false) not valid');
  const failed = await callers.writer.send(
    'mutation { createArticle(input: { title: "Draftomir", html: "x" }) { id } }',
  );
  mailbox.refuseWith(550);
  await app.visitor.ask('mutation { requestPasswordReset(email: "buyermailbox@example.org") }');
  await app.drainJobs();
  expect(log.join()).toMatch(/A request failed.*A delivery failed/s);
  faults.push(
    ...leaksTo(
      'nobody',
      [
        ['the log', log.join()],
        ['an internal error', JSON.stringify(failed)],
      ],
      secrets,
    ),
  );
  expect(faults).toEqual([]);
}, 120_000);
