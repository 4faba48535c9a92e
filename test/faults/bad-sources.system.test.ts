import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { JOBS_AT_ONCE } from '../../src/platform/queue/pool.js';
import { defineAdapter } from '../../src/sources/index.js';
import { ADD_SOURCE, rss } from '../gathering/newsroom.js';
import { startTestApp } from '../support/app.js';
import { serve } from '../support/loopback.js';
import { NEVER, stories, until } from './desk.js';
import { DATABASES } from './machine.js';

const BOMB = gzipSync(Buffer.alloc(100 * 2 ** 20, ' '));
const ENTITIES = Array.from(
  { length: 12 },
  (_, depth) => `<!ENTITY e${depth + 1} "${`&e${depth};`.repeat(10)}">`,
);

function* forEver() {
  for (;;) yield Buffer.alloc(2 ** 16, ' ');
}

/** Each with the fault of its run, which is null for a source that can be read in spite of itself. */
const MISBEHAVIOURS = [
  ['TIMED_OUT', () => undefined],
  [
    'TIMED_OUT',
    (_, response) => {
      const drip = setInterval(() => response.write(' '), 200);
      response.on('close', () => clearInterval(drip));
    },
  ],
  ['TOO_LARGE', (_, response) => Readable.from(forEver()).pipe(response)],
  ['TOO_LARGE', (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(BOMB)],
  ['BAD_REPLY', (request, response) => response.writeHead(302, { location: request.url }).end()],
  ['BAD_REPLY', (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(rss([]))],
  [
    null,
    (_, response) =>
      response.end(`<!DOCTYPE rss [<!ENTITY e0 "word">${ENTITIES.join('')}]>
        <rss><channel><item><title>&e12;</title></item></channel></rss>`),
  ],
  [
    null,
    (_, response) =>
      response
        .writeHead(200, { 'content-type': 'text/xml; charset=utf-16' })
        .end(rss([{ title: 'Café', guid: '1' }])),
  ],
] as const;

test.each(DATABASES)(
  'more bad sources than job slots cost only their own runs on %s',
  { timeout: 600_000 },
  async (_, newDatabase) => {
    const app = await startTestApp(await newDatabase());
    const admin = await app.signInAs('ADMIN');
    async function addDue(input: object) {
      const { id } = (await admin.ask(ADD_SOURCE, { input: { adapter: 'rss', schedule: NEVER, ...input } }))
        .addSource;
      await app.ctx.db.query('update sources set next_run_at = now() where id = $1', [id]);
      return id;
    }
    const faultsOf = async (id: string) =>
      (await admin.ask(`{ source(id: ${id}) { runs { fault } } }`)).source.runs.map(({ fault }) => fault);

    // These outlast the test, so whatever else gets done was not waiting for them.
    let stuck = 0;
    async function* read() {
      stuck++;
      yield await new Promise<never>(() => undefined);
    }
    const parser = { parse: () => ({ items: [] }) };
    app.ctx.adapters.push(
      defineAdapter({
        name: 'stuck',
        description: 'Never ends.',
        configSchema: z.object({}),
        source: { read },
        parser,
      }),
    );
    const unasked = await serve(() => undefined);
    for (let count = 0; count < 3 * JOBS_AT_ONCE; count++) {
      await addDue({ adapter: 'stuck', url: `${unasked}/${count}` });
    }
    await app.startBackgroundWork();
    await until(() => expect(stuck).toBe(3 * JOBS_AT_ONCE));

    const bad = [];
    for (const [, answer] of MISBEHAVIOURS) bad.push(await addDue({ url: await serve(answer) }));
    const items = stories('sound');
    const sound = await addDue({ url: await serve((_, response) => response.end(rss(items))) });
    await until(async () => {
      expect(await faultsOf(sound)).toEqual([null]);
      expect((await admin.ask('{ search(query: "bulletin") { totalCount } }')).search.totalCount).toBe(
        items.length,
      );
    });
    await until(
      async () => expect((await Promise.all(bad.map(faultsOf))).flat()).toHaveLength(bad.length),
      1000,
    );
    expect(await Promise.all(bad.map(faultsOf))).toEqual(MISBEHAVIOURS.map(([fault]) => [fault]));
    expect(stuck).toBe(3 * JOBS_AT_ONCE);
  },
);
