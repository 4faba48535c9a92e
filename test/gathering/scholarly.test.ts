import { expect, test } from 'vitest';
import { startService } from '../sources/adapters/services.js';
import { startNewsroom } from './newsroom.js';

test.each(['sciencedirect', 'citeseerx', 'wiley', 'crossref', 'arxiv', 'openalex', 'pubmed', 'oai-pmh'])(
  '%s needs only an address, a query and a key, and stores each work once',
  async (adapter) => {
    const room = await startNewsroom();
    const service = await startService(adapter, 0);
    const id = await room.add({ adapter, url: service.url, config: { query: 'paper', apiKey: 'key' } });
    service.publish(2);
    expect(await room.run(id)).toMatchObject({ status: 'SUCCEEDED', stored: 2 });
    service.publish(1);
    expect(await room.run(id)).toMatchObject({ status: 'SUCCEEDED', found: 3, stored: 1 });
  },
);

test('a harvest goes on where it was when its key is renewed, and starts afresh with another query', async () => {
  const room = await startNewsroom();
  const service = await startService('openalex', 1);
  const config = { query: 'paper', apiKey: 'old key' };
  const id = await room.add({ adapter: 'openalex', url: service.url, config });
  await room.run(id);
  await room.update(id, { config: { apiKey: 'new key' } });
  await room.run(id);
  expect(service.requests.at(-1).query.filter).toContain('from_publication_date');
  await room.update(id, { config: { query: 'another' } });
  await room.run(id);
  expect(service.requests.at(-1).url).not.toContain('from_publication_date');
});
