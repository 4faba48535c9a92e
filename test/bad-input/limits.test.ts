import { request } from 'node:http';
import { createGzip } from 'node:zlib';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { graphqlClient } from '../support/app.js';
import { gleanerServe } from '../support/cli.js';
import { emptyDatabase } from '../support/database.js';
import { serve } from '../support/loopback.js';

const MEGABYTE = Buffer.alloc(2 ** 20, ' ');
const megabytes = (count) => Readable.from(Array(count).fill(MEGABYTE));
const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);

/** The status of a POST that the server may answer before it has read the body. */
function statusOfPost(url, headers, body) {
  return new Promise((resolve, reject) => {
    const sending = request(url, { method: 'POST', headers }, (response) => {
      resolve(response.statusCode);
      sending.destroy();
    });
    body.pipe(sending.on('error', reject), { end: false });
    sending.flushHeaders();
  });
}

test(
  'past each limit comes a refusal, from a server with a heap of 256 MB',
  { timeout: 180_000 },
  async () => {
    const { origin } = await gleanerServe({
      ...(await emptyDatabase()),
      NODE_OPTIONS: '--max-old-space-size=256',
      GLEANER_ADMIN_PASSWORD: 'a long password',
      GLEANER_ALLOW_HOSTS: '127.0.0.1',
    });
    const { login } = await graphqlClient(origin).ask(
      'mutation { login(email: "admin@localhost", password: "a long password") { token } }',
    );
    const admin = graphqlClient(origin, login.token);
    const headers = { authorization: `Bearer ${login.token}`, 'content-type': 'application/json' };

    expect(await statusOfPost(`${origin}/graphql`, headers, megabytes(5))).toBe(413);
    expect(await statusOfPost(`${origin}/media`, headers, megabytes(11))).toBe(413);
    const hugeFile = { ...headers, 'content-length': 3 * 2 ** 30 };
    expect(await statusOfPost(`${origin}/import`, hugeFile, megabytes(0))).toBe(400);

    const fragments = Array.from(
      { length: 60 },
      (_, n) => `fragment F${n} on Query { ...F${n + 1} ...F${n + 1} }`,
    );
    const operations = [
      [`{ ${'a '.repeat(1_000_000)} }`, /4000 tokens/],
      [`{ categories ${nested('{ parent ', '{ id }', '}', 12)} }`, /depth/i],
      [`{ categories(a: ${nested('[', '1', ']', 1900)}) { id } }`, /nested too deeply|Unknown argument/],
      ['{ articles(first: 501) { nodes { id } } }', /500/],
      ['{ articles(first: 500) { nodes { comments(first: 500) { nodes { text } } } } }', /100,?000/],
      [`{ ...F0 } ${fragments.join(' ')} fragment F60 on Query { me { id } }`, /fragment reuse/],
      [`{ search(query: "${'a'.repeat(4001)}") { totalCount } }`, /4,?000/],
    ];
    for (const [operation, message] of operations) {
      expect((await admin.refused(operation)).message).toMatch(message);
    }

    const deepVariable = await fetch(`${origin}/graphql`, {
      method: 'POST',
      headers,
      body: `{"query": "mutation ($c: JSON) { addSource(input: { adapter: \\"rss\\", url: \\"${origin}\\", config: $c }) { id } }",
      "variables": {"c": ${nested('{"a":', '1', '}', 500_000)}}}`,
    });
    expect((await deepVariable.json()).errors[0].message).toContain('deeper than 100');

    const site = await serve(({ url }, response) => {
      if (url === '/long') megabytes(1000).pipe(response);
      if (url === '/packed') {
        megabytes(1000).pipe(createGzip()).pipe(response.setHeader('content-encoding', 'gzip'));
      }
    });
    for (const path of ['/long', '/packed']) {
      const { addSource } = await admin.ask(
        `mutation { addSource(input: { adapter: "rss", url: "${site}${path}" }) { id } }`,
      );
      const { runSource } = await admin.ask(`mutation { runSource(id: ${addSource.id}) { fault } }`);
      expect(runSource.fault).toBe('TOO_LARGE');
    }
    expect((await fetch(`${origin}/healthz`)).status).toBe(200);
  },
);
