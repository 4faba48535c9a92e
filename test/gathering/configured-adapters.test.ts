import { expect, test } from 'vitest';
import { serve } from '../support/loopback.js';
import { ADD_SOURCE, startNewsroom } from './newsroom.js';

const PREVIEW = `query ($input: AddSourceInput!) {
  previewSource(input: $input) { error items { title url byline publishedAt text } } }`;

test('json-api pages by number, offset, cursor, link and Link header, and stops at the end', async () => {
  const room = await startNewsroom();
  const origin = await serve((request, response) => {
    if (request.headers['x-key'] !== 'sample-key') return response.writeHead(401).end();
    const { searchParams: asked, pathname } = new URL(request.url!, origin);
    const start = Number(asked.get('from') ?? (Number(asked.get('page') ?? 1) - 1) * 2);
    const rows = [0, 1, 2, 3, 4].slice(start, start + 2).map((n) => ({ name: `${pathname} ${n}` }));
    const cursor = start + 2 < 5 ? start + 2 : null;
    const link = cursor && `${pathname}?from=${cursor}`;
    if (link) response.setHeader('link', `</first>; rel="first", <${link}>; rel="next"`);
    response.end(JSON.stringify({ data: { rows }, cursor, link }));
  });
  const found = async (path: string, more: object) => {
    const config = {
      items: 'data.rows',
      fields: { title: 'name' },
      headers: { 'X-Key': 'sample-key' },
      ...more,
    };
    const id = await room.add({ adapter: 'json-api', url: origin + path, config });
    expect((await room.show(id, 'config')).config.headers).toBeUndefined();
    const run = await room.run(id);
    return run.error ?? run.found;
  };
  expect(await found('/a', { paging: { by: 'page' } })).toBe(5);
  expect(await found('/b?from={offset}', { paging: { by: 'offset' } })).toBe(5);
  expect(await found('/c', { paging: { by: 'cursor', parameter: 'from', next: 'cursor' } })).toBe(5);
  expect(await found('/d', { paging: { by: 'link', next: 'link' } })).toBe(5);
  expect(await found('/e', { paging: { by: 'link' } })).toBe(5);
  expect(await found('/f', { paging: { by: 'page' }, maxItems: 3 })).toBe(3);
  expect(await found('/g', { paging: { by: 'page', parameter: 'ignored' } })).toBe(2);
  expect(await found('/h', { items: 'rows' })).toMatch(/no list at items.*data, cursor/);
});

test('json-api fills its template, reads nested fields, and keeps its headers from a next link elsewhere', async () => {
  const room = await startNewsroom();
  const keys: unknown[] = [];
  const elsewhere = await serve((request, response) =>
    response.end(`{"hits":[]}`, () => keys.push(request.headers['x-key'])),
  );
  const origin = await serve((request, response) => {
    const hit = {
      title: [request.url],
      link: '/one',
      by: [{ name: 'A. Sample' }, { name: 'B. Sample' }],
      at: '2024-03-05',
    };
    response.end(JSON.stringify({ hits: [hit], next: elsewhere }));
  });
  const fields = { title: 'title[0]', url: 'link', authors: '$.by[*].name', publishedAt: 'at' };
  const config = {
    query: 'a&b/c',
    items: 'hits',
    fields,
    headers: { 'x-key': 'k' },
    paging: { by: 'link', next: 'next' },
  };
  const input = { adapter: 'json-api', url: `${origin}/find/{query}`, config };
  expect((await room.admin.ask(PREVIEW, { input })).previewSource.items).toMatchObject([
    {
      title: '/find/a%26b%2Fc',
      url: `${origin}/one`,
      byline: 'A. Sample, B. Sample',
      publishedAt: '2024-03-05T00:00:00.000Z',
    },
  ]);
  await room.run(await room.add(input));
  expect(keys).toEqual([undefined]);
});

test('html-list reads items by selectors, follows the next link, and says when nothing matches', async () => {
  const room = await startNewsroom();
  const origin = await serve((request, response) =>
    response.end(`<html><table><tr class=notice><td><h2><a href="item${request.url}">Fish &amp; <b>chips</b> ${request.url}</a></h2>
      <time datetime="2024-03-05">Tuesday</time><td class=body>First<p>second<script>x()</script></table>
      <li class=next><a href="${request.url === '/1' ? '/2' : '/1'}">Next</a>`),
  );
  const config = {
    items: 'tr.notice',
    fields: { title: 'h2', publishedAt: 'time', text: '.body' },
    next: '.next',
  };
  const input = { adapter: 'html-list', url: `${origin}/1`, config };
  expect((await room.admin.ask(PREVIEW, { input })).previewSource.items).toEqual([
    {
      title: 'Fish & chips /1',
      url: `${origin}/item/1`,
      byline: null,
      publishedAt: '2024-03-05T00:00:00.000Z',
      text: 'First second',
    },
  ]);
  const id = await room.add(input);
  expect(await room.run(id)).toMatchObject({ found: 2, stored: 2 });
  // Added again, it is known for the same source, though the database orders nested settings in its own way.
  await room.admin.ask(`mutation { deleteSource(id: ${id}) }`);
  expect(await room.add(input)).toBe(id);
  const redesigned = { ...input, config: { ...config, items: '.gone' } };
  expect((await room.admin.ask(PREVIEW, { input: redesigned })).previewSource.error).toMatch(
    /Nothing on the page matches/,
  );
});

test('code and malformed selectors are refused', async () => {
  const room = await startNewsroom();
  const url = await serve((_, response) => response.end());
  for (const [adapter, config] of [
    ['json-api', { fields: { title: '(item) => item.name' } }],
    ['json-api', { fields: { title: 'name' }, script: 'run()' }],
    ['html-list', { items: 'li', fields: { title: 'h2[' } }],
  ]) {
    expect((await room.admin.refused(ADD_SOURCE, { input: { adapter, url, config } })).code).toBe(
      'BAD_USER_INPUT',
    );
  }
});
