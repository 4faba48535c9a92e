import { expect, test } from 'vitest';
import { reviewAssignments } from '../../src/newsroom/assignments/index.js';
import { advanceClock, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { CREATE_ARTICLE, DAY, prose, startNewsroom, step } from '../support/newsroom.js';

const assignment = (digestId: string, authorId: string) =>
  `mutation { assignDigest(digestId: "${digestId}", authorId: "${authorId}") { id } }`;
const profile = (authorId: string, input: string) =>
  `mutation { updateAuthorProfile(authorId: ${authorId}, input: { ${input} }) { capacity categories { name } } }`;

async function statusesOf(client: Client) {
  const { assignments } = await client.ask('{ assignments { nodes { status } } }');
  return assignments.nodes.map((node: { status: string }) => node.status);
}

test('the best author comes first, and a newcomer gets the fourth digest', async () => {
  const app = await startNewsroom();
  const [newcomer, best] = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  await app.publish(best, { html: prose('own') });
  const offers = [];
  for (let round = 0; round < 4; round++) {
    await app.digest();
    const [offer] = await app.distribute();
    offers.push(offer);
    if (offer.author.id === best.id) await best.ask(step('completeAssignment', offer.id));
  }
  expect(offers.map((offer) => offer.author.id)).toEqual([best.id, best.id, best.id, newcomer.id]);
  expect(offers[0].reason).toMatch(/highest rating/);
  expect(offers[3].reason).toMatch(/newcomer/);
  expect((await app.moderator.ask('{ authors { user { id } capacity openAssignments } }')).authors).toEqual([
    { user: { id: best.id }, capacity: 3, openAssignments: 0 },
    { user: { id: newcomer.id }, capacity: 3, openAssignments: 1 },
  ]);
});

test('a parent category covers its children, and a digest with no subject takes one from its articles', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const science = await app.category('Science');
  const physics = await app.category('Physics', science);
  const [articleId] = await givenArticles(app, [{ title: 'Quarks' }]);
  await app.categorise(articleId, physics);
  expect((await author.ask(profile(author.id, `categoryIds: [${science}]`))).updateAuthorProfile).toEqual({
    capacity: 3,
    categories: [{ name: 'Science' }],
  });
  await app.digest({ categoryId: await app.category('Sport'), articleIds: [articleId] });
  const suitable = [await app.digest({ categoryId: physics }), await app.digest({ articleIds: [articleId] })];
  expect((await app.distribute()).map((offer) => offer.digest.id)).toEqual(suitable);
});

test('moderators at once never assign a digest twice nor overfill an author', async () => {
  const app = await startNewsroom();
  const authors = [await app.signInAs('AUTHOR'), await app.signInAs('AUTHOR')];
  const digests = await Promise.all(Array.from({ length: 9 }, () => app.digest()));
  const replies = await Promise.all(
    digests
      .flatMap((id) => [
        ...authors.map((author) => assignment(id, author.id)),
        'mutation { distributeDigests { id } }',
      ])
      .map((text) => app.moderator.send(text)),
  );
  expect(new Set(replies.flatMap((reply) => reply.errors?.[0].extensions.code ?? []))).toEqual(
    new Set(['CONFLICT']),
  );
  const { assignments } = await app.moderator.ask('{ assignments { nodes { digest { id } } } }');
  expect(new Set(assignments.nodes.map((node: { digest: { id: string } }) => node.digest.id)).size).toBe(6);
  for (const author of authors) expect(await statusesOf(author)).toHaveLength(3);
});

test('declined, overdue and orphaned work is offered again, never to the same author', async () => {
  const app = await startNewsroom();
  const admin = await app.signInAs('ADMIN');
  const authors = [];
  for (let count = 0; count < 4; count++) authors.push(await app.signInAs('AUTHOR'));
  const nextAuthors = async () => (await app.distribute()).map((offer) => offer.author.id);
  await authors[0].ask(step('declineAssignment', await app.assign(await app.digest(), authors[0].id)));
  expect(await nextAuthors()).toEqual([authors[1].id]);
  advanceClock(6 * DAY);
  await reviewAssignments(app.ctx);
  expect(await statusesOf(authors[1])).toEqual(['EXPIRED']);
  expect(await nextAuthors()).toEqual([authors[2].id]);
  await admin.ask(`mutation { updateUser(id: ${authors[2].id}, input: { disabled: true }) { id } }`);
  expect(await nextAuthors()).toEqual([authors[3].id]);
  await admin.ask(`mutation { updateUser(id: ${authors[3].id}, input: { role: READER }) { id } }`);
  expect(await nextAuthors()).toEqual([]);
  expect(await statusesOf(app.moderator)).toEqual(['WITHDRAWN', 'WITHDRAWN', 'EXPIRED', 'DECLINED']);
});

test('an assignment does not expire while its article waits for a moderator, or as soon as it is sent back', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  const id = await app.draft(author, { assignmentId: await app.assign(await app.digest(), author.id) });
  await author.ask(step('submitArticle', id));
  advanceClock(6 * DAY);
  await reviewAssignments(app.ctx);
  await app.moderator.ask(`mutation { requestArticleChanges(id: ${id}, note: "Say more.") { id } }`);
  await reviewAssignments(app.ctx);
  expect(await statusesOf(author)).toEqual(['ACCEPTED']);
  await author.ask(step('submitArticle', id));
  await app.moderator.ask(step('publishArticle', id));
  expect(await statusesOf(author)).toEqual(['COMPLETED']);
  expect(await app.distribute()).toEqual([]);
});

test('automatic distribution is off until asked for, then follows new digests and freed room', async () => {
  const app = await startNewsroom();
  const author = await app.signInAs('AUTHOR');
  await app.moderator.ask(profile(author.id, 'capacity: 2'));
  await app.digest();
  await app.drainJobs();
  expect(await statusesOf(author)).toEqual([]);
  await app.moderator.ask(
    'mutation { updateDistributionSettings(input: { automatic: true }) { automatic } }',
  );
  await app.drainJobs();
  await Promise.all([app.digest(), app.digest()]);
  await app.drainJobs();
  const { assignments } = await author.ask('{ assignments { nodes { id } } }');
  expect(assignments.nodes).toHaveLength(2);
  await author.ask(step('completeAssignment', assignments.nodes[0].id));
  await app.drainJobs();
  expect(await statusesOf(author)).toEqual(['OFFERED', 'COMPLETED', 'OFFERED']);
});

test("an author neither sees nor touches a colleague's assignment", async () => {
  const app = await startNewsroom();
  const [owner, other, reader] = [
    await app.signInAs('AUTHOR'),
    await app.signInAs('AUTHOR'),
    await app.signInAs('READER'),
  ];
  const digestId = await app.digest();
  expect((await app.moderator.refused(assignment(digestId, reader.id))).code).toBe('BAD_USER_INPUT');
  expect((await app.moderator.refused(assignment('x', owner.id))).code).toBe('NOT_FOUND');
  const id = await app.assign(digestId, owner.id);
  expect(
    await other.ask(
      `{ assignments { totalCount } assignment(id: ${id}) { id } digest(id: ${digestId}) { assignment { id } } }`,
    ),
  ).toEqual({
    assignments: { totalCount: 0 },
    assignment: null,
    digest: { assignment: null },
  });
  expect((await other.refused(step('declineAssignment', id))).code).toBe('NOT_FOUND');
  expect(
    (await other.refused(CREATE_ARTICLE, { input: { title: 'T', html: 'x', assignmentId: id } })).code,
  ).toBe('NOT_FOUND');
  expect((await other.refused(profile(owner.id, 'capacity: 0'))).code).toBe('FORBIDDEN');
  expect((await reader.refused('{ assignments { totalCount } }')).code).toBe('FORBIDDEN');
  expect((await app.moderator.ask('{ articles { totalCount } }')).articles.totalCount).toBe(0);
  await app.moderator.ask(step('withdrawAssignment', id));
  expect((await owner.refused(step('acceptAssignment', id))).code).toBe('CONFLICT');
});
