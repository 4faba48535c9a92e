import fc from 'fast-check';
import supertest from 'supertest';
import { expect, test } from 'vitest';
import { forgetPastVisitors } from '../../src/audience/statistics/index.js';
import { NO_RECORD, ratingOf } from '../../src/audience/ratings/rating-formula.js';
import { advanceClock, graphqlClient, type Client } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { DAY, prose, startNewsroom } from '../support/newsroom.js';

const rate = (id: string, stars: number) =>
  `mutation { rateArticle(id: ${id}, stars: ${stars}) { stars { average count mine } } }`;
const view = (id: string, more = '') => `mutation { recordView(id: ${id} ${more}) }`;
const ratingOfMe = async (client: Client) => (await client.ask('{ me { rating } }')).me.rating;

test("a person has one vote, which can be changed, and the author's rating follows at once", async () => {
  const app = await startNewsroom();
  const [author, reader] = [await app.signInAs('AUTHOR'), await app.signInAs('READER')];
  expect([await ratingOfMe(author), await ratingOfMe(reader)]).toEqual([50, null]);
  const id = await app.publish(author, { html: prose('own') });
  const published = await ratingOfMe(author);
  expect(published).toBeGreaterThan(50);
  await reader.ask(rate(id, 5));
  expect(await ratingOfMe(author)).toBeGreaterThan(published);
  expect((await reader.ask(rate(id, 1))).rateArticle.stars).toEqual({ average: 1, count: 1, mine: 1 });
  const { me } = await author.ask('{ me { rating ratingParts { weight score } } }');
  expect(me.rating).toBeLessThan(published);
  expect(
    me.ratingParts.reduce(
      (sum: number, part: { weight: number; score: number }) => sum + part.weight * part.score,
      0,
    ),
  ).toBeCloseTo(me.rating);
  expect(
    (
      await reader.ask(
        `{ article(id: ${id}) { author { ratingParts { score } authorProfile { capacity } } } }`,
      )
    ).article.author,
  ).toEqual({ ratingParts: null, authorProfile: null });

  const draft = await app.draft(author);
  const [hidden] = await givenArticles(app, [{ isPublic: false }]);
  expect((await author.refused(rate(id, 5))).code).toBe('FORBIDDEN');
  expect((await reader.refused(rate(id, 6))).code).toBe('BAD_USER_INPUT');
  expect((await reader.refused(rate(hidden, 5))).code).toBe('NOT_FOUND');
  expect((await app.moderator.refused(rate(draft, 5))).code).toBe('CONFLICT');
  expect((await app.visitor.refused(rate(id, 5))).code).toBe('UNAUTHENTICATED');
});

test('one five-star vote does not beat a long good record, and ratings stay between 0 and 100', () => {
  expect(ratingOf(NO_RECORD)).toBeCloseTo(50);
  const lucky = ratingOf({ ...NO_RECORD, articles: 1, uniquenessSum: 1, votes: 1, starsSum: 5 });
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 500 }),
      fc.array(fc.integer({ min: 4, max: 5 }), { minLength: 5 }),
      fc.nat(),
      (articles, stars, views) => {
        const starsSum = stars.reduce((sum, vote) => sum + vote);
        const rating = ratingOf({
          articles,
          uniquenessSum: 0.9 * articles,
          votes: stars.length,
          starsSum,
          directViews: views,
          referredViews: views,
        });
        expect(rating).toBeGreaterThan(lucky);
        expect(rating).toBeLessThan(100);
      },
    ),
    { seed: 7 },
  );
});

test('a visitor counts once a day however the request is repeated, and is then forgotten', async () => {
  const app = await startNewsroom({ GLEANER_TRUST_PROXY: 'none' });
  const [author, admin] = [await app.signInAs('AUTHOR'), await app.signInAs('ADMIN')];
  const id = await app.publish(author);
  const before = await ratingOfMe(author);
  const views = async () =>
    (await app.visitor.ask(`{ article(id: ${id}) { views { direct referred total } } }`)).article.views;
  await Promise.all([1, 2, 3, 4].map((n) => app.visitor.ask(view(id, `visitorId: "${n}"`))));
  await supertest(app.origin)
    .post('/graphql')
    .set('X-Forwarded-For', '192.0.2.1')
    .send({ query: view(id) });
  await author.ask(view(id));
  expect(await views()).toEqual({ direct: 1, referred: 0, total: 1 });

  const frontEnd = graphqlClient(
    app.origin,
    (await admin.ask('mutation { createApiKey(name: "Site") { secret } }')).createApiKey.secret,
  );
  for (const name of ['a', 'b', 'a']) {
    await frontEnd.ask(view(id, `visitorId: "${name}" referrer: "https://example.org/"`));
  }
  advanceClock(DAY);
  await forgetPastVisitors(app.ctx);
  expect(await app.ctx.db.query('select from view_marks')).toEqual([]);
  await app.visitor.ask(view(id));
  expect(await views()).toEqual({ direct: 2, referred: 2, total: 4 });
  await app.drainJobs();
  expect(await ratingOfMe(author)).toBeGreaterThan(before);
});

test('behind a proxy on the same machine, visitors are told apart by the address that it reports', async () => {
  const app = await startNewsroom();
  const [id] = await givenArticles(app, [{}]);
  const counted = [];
  for (const chain of ['192.0.2.1', '192.0.2.2', '192.0.2.9, 192.0.2.1', '2001:db8::1', '2001:db8::2']) {
    const { body } = await supertest(app.origin)
      .post('/graphql')
      .set('X-Forwarded-For', chain)
      .send({ query: view(id) });
    counted.push(body.data.recordView);
  }
  expect(counted).toEqual([true, true, false, true, false]);
});
