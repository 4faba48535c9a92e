import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createIssue } from '../periodicals/support.js';
import { givenArticles } from '../support/articles.js';
import { startMailbox } from '../support/mailbox.js';
import { prose, startNewsroom } from '../support/newsroom.js';

const ROUNDS = 6;

test(
  'a mutation that races the deletion of what it names succeeds or is refused',
  { timeout: 240_000 },
  async () => {
    const app = await startNewsroom((await startMailbox()).settings);
    const [admin, reader] = [await app.signInAs('ADMIN'), await app.signInAs('READER')];
    let serial = 0;
    const article = async () => (await givenArticles(app, [{ text: prose(`word${serial++}x`) }]))[0];
    const lasting = await article();
    const lastingDigest = await app.digest({ articleIds: [lasting] });
    await reader.ask('mutation { subscribe(input: { interest: {} }) { id } }');
    await admin.ask(
      `mutation { updateAuthorProfile(authorId: ${admin.id}, input: { capacity: 100 }) { capacity } }`,
    );

    const kinds = [
      {
        make: () => app.category(`Subject ${serial++}`),
        deletion: 'deleteCategory',
        byAdmin: [
          'createDigest(input: { title: "T", categoryId: $id, filter: {} }) { id category { id } }',
          `updateDigest(id: ${lastingDigest}, input: { categoryId: $id }) { id }`,
          `setArticleCategories(articleId: ${lasting}, categoryIds: [$id]) { id }`,
          'createCategory(input: { name: "Below", parentId: $id }) { id }',
          'createDigestPlan(input: { title: "T", schedule: "@daily", filter: { categoryId: $id } }) { id }',
        ],
        byReader: [],
      },
      {
        make: () => app.digest({ articleIds: [lasting] }),
        deletion: 'deleteDigest',
        byAdmin: [
          'updateDigest(id: $id, input: { title: "U" }) { id }',
          `assignDigest(digestId: $id, authorId: ${admin.id}) { id digest { id } }`,
          'sendDigest(digestId: $id, audience: { allSubscribers: true })',
          'createPeriodical(input: { digestId: $id }) { id }',
        ],
        byReader: [],
      },
      {
        make: article,
        deletion: 'deleteArticle',
        byAdmin: [
          'createDigest(input: { title: "T", articleIds: [$id] }) { entries { article { id } } }',
          'setArticleCategories(articleId: $id, categoryIds: []) { id }',
          `joinDuplicates(articleId: $id, otherId: ${lasting}) { id }`,
        ],
        byReader: [
          'postComment(articleId: $id, text: "Well put.") { id article { id } }',
          'rateArticle(id: $id, stars: 4) { __typename }',
          'recordView(id: $id)',
        ],
      },
      {
        async make(): Promise<string> {
          const { id } = await createIssue(admin, { digestId: lastingDigest, public: true });
          await admin.ask(
            `mutation { setPeriodicalPrice(id: ${id}, price: { amount: 900, currency: "EUR" }) { id } }`,
          );
          return id;
        },
        deletion: 'deletePeriodical',
        byAdmin: [],
        byReader: ['placeOrder(input: { periodicalId: $id }) { id }'],
      },
    ];

    const faults = new Set<string>();
    for (const { make, deletion, byAdmin, byReader } of kinds) {
      for (let round = 0; round < ROUNDS; round++) {
        const id = await make();
        const send = async (client: typeof admin, field: string, delayMs = 0) => {
          await sleep(delayMs);
          const { errors = [] } = await client.send(`mutation { ${field.replaceAll('$id', id)} }`);
          for (const { message, extensions } of errors) {
            if (!['NOT_FOUND', 'CONFLICT'].includes(extensions.code)) faults.add(`${field}: ${message}`);
          }
        };
        await Promise.all([
          ...byAdmin.map((field) => send(admin, field, round % 2 ? 0 : round * 4)),
          ...byReader.map((field) => send(reader, field, round % 2 ? 0 : round * 4)),
          send(admin, `${deletion}(id: $id)`, round % 2 ? round * 4 : 0),
        ]);
      }
    }
    expect([...faults]).toEqual([]);

    const { categories, digestPlans } = await admin.ask(
      '{ categories { id } digestPlans { filter { categoryId } } }',
    );
    for (const { filter } of digestPlans) expect(categories).toContainEqual({ id: filter.categoryId });
    const { myOrders } = await reader.ask('{ myOrders { nodes { periodical { id } } } }');
    expect(myOrders.nodes).not.toContainEqual({ periodical: null });
  },
);

test('a category that goes between the check and the write is named in the refusal', async () => {
  const app = await startNewsroom();
  const categoryId = await app.category('Physics');
  // The trigger stands for the other request, at the one moment that matters.
  await app.ctx.db.query(`
    create function lose_category() returns trigger language plpgsql as $$
    begin delete from categories where id = new.category_id; return new; end $$;
    create trigger lose_category before insert on digests for each row execute function lose_category()`);
  const refusal = await app.moderator
    .refused(`mutation { createDigest(input: { title: "T", categoryId: ${categoryId} }) { id } }`)
    .finally(() => app.ctx.db.query('drop function lose_category cascade'));
  expect(refusal).toEqual({
    code: 'NOT_FOUND',
    message: `The category with the id "${categoryId}" has just been deleted.`,
  });
});

test('a category is kept while a plan takes only its articles', async () => {
  const app = await startNewsroom();
  const id = await app.category('Physics');
  await app.moderator.ask(`mutation {
    createDigestPlan(input: { title: "Weekly", schedule: "@weekly", filter: { categoryId: ${id} } }) { id } }`);
  expect(await app.moderator.refused(`mutation { deleteCategory(id: ${id}) }`)).toEqual({
    code: 'CONFLICT',
    message: expect.stringContaining('The plan "Weekly"'),
  });
  expect(await app.moderator.ask('{ categories { id } }')).toEqual({ categories: [{ id }] });
});
