import { expect, test, vi } from 'vitest';
import { resumeCrawls, queueDueSources } from '../../src/intake/index.js';
import { graphqlClient } from '../support/app.js';
import { gleaner, gleanerServe } from '../support/cli.js';
import { emptyDatabase } from '../support/database.js';
import { serveNewspaper } from '../support/site.js';
import { count, givenSource } from './crawling.js';

test('a crawl that is killed is taken up again unasked, and fetches no stored story twice', async () => {
  const site = await serveNewspaper();
  const comet = site.pages['/science/comet'];
  site.pages['/science/comet'] = () => undefined;
  const { app, admin, id, titles } = await givenSource(site.origin, { schedule: '0 0 29 2 *' });
  const server = await gleanerServe(app.environment);
  const cutOff = graphqlClient(server.origin, admin.token)
    .send(`mutation { runSource(id: ${id}) { id } }`)
    .catch(() => 'cut off');
  await vi.waitUntil(() => site.requests.includes('/science/comet'), { timeout: 20_000 });
  await server.stop('SIGKILL');
  expect(await cutOff).toBe('cut off');
  expect(await titles()).toHaveLength(3);

  site.pages['/science/comet'] = comet;
  await resumeCrawls(app.ctx);
  expect(await app.ctx.db.query('select from crawls')).toHaveLength(1);
  await app.ctx.db.query("update leases set renewed_at = renewed_at - interval '15 s'");
  await resumeCrawls(app.ctx);
  await queueDueSources(app.ctx);
  await app.drainJobs();
  expect(await titles()).toEqual(Object.values(site.stories).sort());
  expect(count(site.requests, /^\/news\//)).toBe(3);
});

test('the command line adds a crawler with its settings', async () => {
  const site = await serveNewspaper();
  const environment = { ...(await emptyDatabase()), GLEANER_ALLOW_HOSTS: '127.0.0.1' };
  const added = await gleaner(
    ['add', site.origin, '--adapter', 'crawler', '--config', '{"keywords":["bee"]}'],
    environment,
  );
  expect(added).toMatchObject({ status: 0, stdout: expect.stringMatching(/^Sample Gazette .* 1 stored/) });
  const refused = await gleaner(['add', site.origin, '--config', 'bee'], environment);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('must be JSON') });
});
