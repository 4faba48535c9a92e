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
