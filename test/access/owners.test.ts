import { expect, test } from 'vitest';
import { Decisions1798761600105 } from '../../migrations/1798761600105-decisions.js';
import { createIssue } from '../periodicals/support.js';
import { graphqlClient, startTestApp, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { keyOf, until, watch } from '../support/callers.js';
import { prose } from '../support/newsroom.js';

const works = async (key: Client) => !(await key.send('{ articles { totalCount } }')).errors;
const update = (admin: Client, id: string, input: string) =>
  admin.ask(`mutation { updateUser(id: ${id}, input: { ${input} }) { id } }`);

async function webhookOf(client: Client): Promise<string> {
  const { createWebhook } = await client.ask(
    'mutation { createWebhook(input: { url: "http://127.0.0.1/hook", events: [ORDER_PAID] }) { webhook { id } } }',
  );
  return createWebhook.webhook.id;
}

/** For each webhook, the id of its owner, or `disabled`. */
async function webhookOwners(admin: Client) {
  const { webhooks } = await admin.ask('{ webhooks { enabled owner { id } } }');
  return webhooks.map(({ enabled, owner }) => (enabled ? owner?.id : 'disabled'));
}

test.for(['disabled', 'demoted', 'deleted'])(
  'when an admin is %s, their keys, keys made by those, links, sockets and webhooks stop',
  async (fate) => {
    const app = await startTestApp();
    const [stayer, leaver] = [await app.signInAs('ADMIN'), await app.signInAs('ADMIN')];
    const kept = await keyOf(app, stayer, 'ADMIN');
    const key = await keyOf(app, leaver, 'ADMIN');
    const child = await keyOf(app, key, 'READER');
    for (const client of [stayer, leaver, key]) await webhookOf(client);
    let count = 0;
    async function gather() {
      const title = `Item${count++}x`;
      await givenArticles(app, [{ title, text: prose(title), isPublic: false }]);
      await app.drainJobs();
    }
    const seen = watch(app.origin, 'subscription { articleAdded { title } }', key.token);
    await until(async () => {
      await gather();
      expect(seen.data).not.toEqual([]);
    });
    const { id } = await createIssue(stayer);
    const { zipUrl } = (await key.ask(`{ periodical(id: ${id}) { zipUrl } }`)).periodical;
    await update(stayer, leaver.id, 'name: "Leaver", password: "a long password"');
    expect([await works(key), await works(child), (await fetch(zipUrl)).status]).toEqual([true, true, 200]);

    if (fate === 'deleted') {
      const { login } = await app.visitor.ask(
        `mutation { login(email: "${leaver.email}", password: "a long password") { token } }`,
      );
      await graphqlClient(app.origin, login.token).ask(
        'mutation { deleteMyAccount(password: "a long password") }',
      );
    } else {
      await update(stayer, leaver.id, fate === 'disabled' ? 'disabled: true' : 'role: MODERATOR');
      await update(stayer, leaver.id, 'disabled: false, role: ADMIN');
    }
    expect([await works(kept), await works(key), await works(child)]).toEqual([true, false, false]);
    expect((await fetch(zipUrl)).status).toBe(401);
    await gather();
    await until(() => expect(seen.end).toBe('UNAUTHENTICATED'));
    expect(await webhookOwners(stayer)).toEqual([stayer.id, 'disabled', 'disabled']);
  },
);

test('a webhook is theirs who last gave it an address or enabled it', async () => {
  const app = await startTestApp();
  const [stayer, leaver] = [await app.signInAs('ADMIN'), await app.signInAs('ADMIN')];
  const [redirected, edited] = [await webhookOf(stayer), await webhookOf(leaver)];
  const change = (client: Client, id: string, input: string) =>
    client.ask(`mutation { updateWebhook(id: ${id}, input: { ${input} }) { id } }`);
  await change(leaver, redirected, 'url: "http://127.0.0.1/elsewhere"');
  await change(stayer, edited, 'url: "http://127.0.0.1/hook", enabled: true, includePrivate: true');
  await update(stayer, leaver.id, 'disabled: true');
  expect(await webhookOwners(stayer)).toEqual(['disabled', 'disabled']);
  await change(stayer, edited, 'enabled: true');
  expect(await webhookOwners(stayer)).toEqual(['disabled', stayer.id]);
});

test('a key that is being made while its admin is disabled does not survive', async () => {
  const app = await startTestApp();
  const [stayer, leaver] = [await app.signInAs('ADMIN'), await app.signInAs('ADMIN')];
  const make = () => leaver.send('mutation { createApiKey(name: "Late") { secret } }');
  await Promise.all([make(), make(), update(stayer, leaver.id, 'disabled: true'), make(), make()]);
  expect(await stayer.ask('{ apiKeys { id } }')).toEqual({ apiKeys: [] });
});

test('keys and webhooks stored with no owner get theirs from the audit log', async () => {
  const app = await startTestApp();
  const { db } = app.ctx;
  const [stayer, leaver] = [await app.signInAs('ADMIN'), await app.signInAs('ADMIN')];
  const own = await keyOf(app, stayer, 'ADMIN');
  const revoked = await keyOf(app, leaver, 'ADMIN');
  await keyOf(app, own, 'READER');
  const orphan = await keyOf(app, revoked, 'ADMIN');
  await keyOf(app, orphan, 'READER');
  await keyOf(app, leaver, 'READER');
  await stayer.ask(`mutation { revokeApiKey(id: ${revoked.id}) }`);
  for (const client of [own, leaver, orphan]) await webhookOf(client);
  const redirected = await webhookOf(stayer);
  await leaver.ask(
    `mutation { updateWebhook(id: ${redirected}, input: { url: "http://127.0.0.1/b" }) { id } }`,
  );

  const runner = db.dataSource.createQueryRunner();
  const migration = new Decisions1798761600105();
  await migration.down(runner);
  await runner.query('update users set disabled = true where id = $1', [leaver.id]);
  await runner.query(
    "insert into api_keys (name, role, secret_hash, hint, created_at) values ('Unlogged', 'READER', '', '', '2020-01-01')",
  );
  await migration.up(runner);
  await runner.release();

  const { apiKeys } = await stayer.ask('{ apiKeys { owner { id } } }');
  expect(apiKeys.map(({ owner }) => owner?.id)).toEqual([stayer.id, stayer.id, undefined]);
  expect(await webhookOwners(stayer)).toEqual([stayer.id, 'disabled', 'disabled', 'disabled']);
});
