import { json } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { readDocument } from '../../../src/index.js';
import { builtInAdapters } from '../../../src/sources/adapters/index.js';
import { serve } from '../../support/loopback.js';
import { createSource } from './visit.js';

const range = (from, to) => Array.from({ length: Math.max(0, to - from) }, (_, index) => from + index);

describe('sciencedirect', () => {
  const settings = { query: 'silt', apiKey: 'right-key' };
  const startService = (total) =>
    serve(async (request, response) => {
      const send = (status, body) => response.writeHead(status).end(JSON.stringify(body));
      if (request.method !== 'PUT' || request.url !== '/content/search/sciencedirect') return send(404, {});
      const key = request.headers['x-els-apikey'];
      if (key !== 'right-key') {
        return send(401, { 'error-response': { 'error-code': 'APIKEY_INVALID', key } });
      }
      const { qs, display } = await json(request);
      if (!qs || ![10, 25, 50, 100].includes(display.show)) return send(400, {});
      const results = range(display.offset, Math.min(total, display.offset + display.show)).map((n) => ({
        title: `Silt <i>${n}</i>`,
        authors:
          n > 0
            ? null
            : [
                { order: 2, name: 'Bo Example' },
                { order: 1, name: 'Ana Sample' },
              ],
        doi: `10.5555/S.${n}`,
        pii: `S${n}`,
        publicationDate: '2024-03-31',
        sourceTitle: 'Sample Rivers',
      }));
      send(200, total === 0 ? { resultsFound: 0 } : { resultsFound: total, results });
    });

  test('it pages up to maxItems exactly', async () => {
    const items = await createSource('sciencedirect', await startService(500), {
      ...settings,
      maxItems: 103,
    }).run();
    expect(items.map((item) => item.externalId)).toEqual(range(0, 103).map((n) => `S${n}`));
    expect(items[0]).toMatchObject({
      title: 'Silt 0',
      url: 'https://www.sciencedirect.com/science/article/pii/S0',
      byline: 'Ana Sample, Bo Example',
      doi: '10.5555/s.0',
      venue: 'Sample Rivers',
      datePrecision: 'DAY',
    });
  });

  test.each(['/', '/content', '/content/'])('a base that ends in %s works', async (path) => {
    expect(await createSource('sciencedirect', (await startService(2)) + path, settings).run()).toHaveLength(
      2,
    );
  });

  test('no results is no error', async () => {
    expect(await createSource('sciencedirect', await startService(0), settings).run()).toEqual([]);
  });

  test('a bad key is named as the cause and not repeated', async () => {
    const source = createSource('sciencedirect', await startService(1), { ...settings, apiKey: 'wrong-key' });
    await expect(source.run()).rejects.toMatchObject({
      fault: 'CREDENTIALS_REFUSED',
      message: 'ScienceDirect refused the API key.',
    });
  });

  test('a spent quota says when it is renewed', async () => {
    const headers = { 'x-els-status': 'QUOTA_EXCEEDED - Quota Exceeded', 'x-ratelimit-reset': '1900000000' };
    const origin = await serve((_, response) => response.writeHead(429, headers).end());
    await expect(createSource('sciencedirect', origin, settings).run()).rejects.toMatchObject({
      fault: 'QUOTA_SPENT',
      retryAt: new Date(1_900_000_000_000),
    });
  });

  test('the older reply is read, without its stand-in for no results', async () => {
    const entry = [
      { error: 'Result set was empty' },
      { 'dc:title': 'Silt', authors: { author: 'Ana Sample' } },
    ];
    const bytes = Buffer.from(JSON.stringify({ 'search-results': { entry } }));
    const { items } = await readDocument(bytes, { url: 'https://example.org/', adapter: 'sciencedirect' });
    expect(items).toMatchObject([{ title: 'Silt', byline: 'Ana Sample' }]);
  });
});

describe('citeseerx', () => {
  test('it pages through the API, whose ids are not DOIs and whose year 0 is no date', async () => {
    const origin = await serve(async (request, response) => {
      if (request.method !== 'POST' || request.url !== '/api/search') return response.writeHead(404).end();
      const body = await json(request);
      const required = ['queryString', 'page', 'pageSize', 'sortBy', 'must_have_pdf'];
      if (!required.every((name) => name in body) || body.page < 1) return response.writeHead(422).end();
      const papers = range((body.page - 1) * body.pageSize, Math.min(60, body.page * body.pageSize)).map(
        (n) => ({
          id: `a${n}`,
          title: ` Graphs ${n}`,
          year: n === 0 ? '1999' : '0',
          abstract: 'a < b',
        }),
      );
      response.end(JSON.stringify({ total_results: 60, response: papers }));
    });
    const items = await createSource('citeseerx', origin, { query: 'graphs' }).run();
    expect(new Set(items.map((item) => item.externalId)).size).toBe(60);
    expect(items[0]).toMatchObject({ title: 'Graphs 0', doi: null, datePrecision: 'YEAR', text: 'a < b' });
    expect(items[1].publishedAt).toBeNull();
  });

  test.each(['legacy', undefined])(
    'it reads the result pages of an older copy, with site %s',
    async (site) => {
      const result = `<div id=result_list><div class=result>
      <a class="remove doc_details" href="/viewdoc/summary;jsessionid=F0?doi=10.1.1.1.2&rank=1">On <em>graphs</em></a>
      <span class=authors>by Ana Sample, Bo Example</span><span class=pubvenue>- Sample Letters</span>
      <span class=pubyear>, 1999</span><div class=pubabstract>Edges.</div></div></div>`;
      const origin = await serve((request, response) =>
        response
          .writeHead(request.method === 'POST' ? 404 : 200)
          .end(
            `<html>${request.url.endsWith('start=0') ? result : '<div class=error>No results found</div>'}`,
          ),
      );
      expect(await createSource('citeseerx', origin, { query: 'graphs', site }).run()).toMatchObject([
        {
          title: 'On graphs',
          url: `${origin}/viewdoc/summary?doi=10.1.1.1.2`,
          byline: 'Ana Sample, Bo Example',
          venue: 'Sample Letters',
          publishedAt: new Date('1999-01-01'),
          text: 'Edges.',
        },
      ]);
    },
  );

  test('a redirect to the archive means unavailable, and is not followed', async () => {
    const { source } = builtInAdapters.find(({ name }) => name === 'citeseerx');
    const connect = vi.fn(async () => ({
      status: 302,
      headers: { location: 'https://web.archive.org/web/1/' },
    }));
    const visit = {
      url: 'https://example.org',
      config: { site: 'api', maxItems: 1 },
      memory: {},
      connection: { connect },
    };
    await expect(source.read(visit).next()).rejects.toMatchObject({ fault: 'UNAVAILABLE' });
    expect(connect).toHaveBeenCalledExactlyOnceWith(
      expect.anything(),
      expect.objectContaining({ followRedirects: false }),
    );
  });

  test('a page of another kind means unavailable, not no results', async () => {
    const origin = await serve((_, response) => response.end('<html><p>Closed'));
    await expect(createSource('citeseerx', origin, { query: 'a' }).run()).rejects.toMatchObject({
      fault: 'UNAVAILABLE',
    });
  });
});
