import { expect, test } from 'vitest';
import { advanceClock, type Client } from '../support/app.js';
import { DAY, prose, startNewsroom, step } from '../support/newsroom.js';

const rate = (id: string, stars: number) => `mutation { rateArticle(id: ${id}, stars: ${stars}) { id } }`;
const setWeights = (stars: number) =>
  `mutation { setRatingWeights(input: { stars: ${stars}, uniqueness: 0, directViews: 0, referredViews: 0 }) { stars } }`;

test("an admin's weights rate authors and articles again, and earlier days of the history stay", async () => {
  const app = await startNewsroom();
  const [author, admin] = [await app.signInAs('AUTHOR'), await app.signInAs('ADMIN')];
  const id = await app.publish(author, { html: prose('own') });
  const first = (await author.ask('{ me { rating } }')).me.rating;
  advanceClock(2 * DAY);
  await admin.ask(rate(id, 1));

  expect((await app.moderator.refused(setWeights(1))).code).toBe('FORBIDDEN');
  for (const stars of [0, -1]) expect((await admin.refused(setWeights(stars))).code).toBe('BAD_USER_INPUT');
  expect(await admin.ask(setWeights(8))).toEqual({ setRatingWeights: { stars: 1 } });

  const yesterday = new Date(Date.now() - DAY).toISOString();
  const { me, article, draft } = await author.ask(`{
    me { rating ratingParts { weight } all: ratingHistory { rating }
      since: ratingHistory(period: { from: "${yesterday}" }) { day rating } }
    article(id: ${id}) { rating }
    draft: article(id: ${await app.draft(author)}) { rating }
  }`);
  // One vote of one star, and five imagined ones of three.
  expect(me.rating).toBeCloseTo(250 / 6);
  expect([article.rating, draft.rating]).toEqual([me.rating, null]);
  expect(me.ratingParts.flatMap(Object.values)).toEqual([1, 0, 0, 0]);
  expect(me.all).toEqual([{ rating: first }, { rating: me.rating }]);
  expect(me.since[0]).toEqual({ day: `${yesterday.slice(0, 10)}T00:00:00.000Z`, rating: first });
  expect(await app.visitor.ask(`{ article(id: ${id}) { author { ratingHistory { rating } } } }`)).toEqual({
    article: { author: { ratingHistory: null } },
  });
});

test('a moderator is rated by how soon they decide and by how readers like what they approve', async () => {
  const app = await startNewsroom();
  const [author, slow] = [await app.signInAs('AUTHOR'), await app.signInAs('MODERATOR')];
  const liked = await app.publish(author, { html: prose('liked') });
  const late = await app.draft(author, { html: prose('late') });
  await author.ask(step('submitArticle', late));
  advanceClock(3 * DAY);
  await slow.ask(step('publishArticle', late));
  await slow.ask(rate(liked, 5));
  await slow.ask(rate(late, 5));
  await app.publish(app.moderator, { html: prose('self') });

  const query = '{ moderatorRatings { user { id } rating parts { criterion average samples } } }';
  const [best, worst] = (await slow.ask(query)).moderatorRatings;
  expect([best.user.id, worst.user.id]).toEqual([app.moderator.id, slow.id]);
  expect(best.parts[0]).toEqual({ criterion: 'STARS', average: 5, samples: 1 });
  expect(worst.parts).toEqual([
    { criterion: 'STARS', average: null, samples: 0 },
    { criterion: 'PROMPTNESS', average: expect.closeTo(72, 0), samples: 1 },
    { criterion: 'REVIEWS', average: null, samples: 1 },
  ]);
  expect(worst.rating).toBeLessThan(50);
  expect((await author.refused(query)).code).toBe('FORBIDDEN');
});

test('no rating grows when votes, views, comments or publishing are repeated', async () => {
  const app = await startNewsroom();
  const [author, reader] = [await app.signInAs('AUTHOR'), await app.signInAs('READER')];
  const id = await app.publish(author, { html: prose('own') });
  const view = (client: Client, more = '') => client.ask(`mutation { recordView(id: ${id} ${more}) }`);
  async function ratings() {
    await app.drainJobs();
    return app.moderator.ask(
      `{ article(id: ${id}) { rating author { rating } } moderatorRatings { rating } }`,
    );
  }
  await Promise.all([reader.ask(rate(id, 5)), view(reader), view(app.visitor)]);
  const once = await ratings();

  for (const round of [1, 2, 3]) {
    const disguise = `referrer: "https://example.org/${round}" visitorId: "${round}"`;
    await Promise.all([
      reader.ask(rate(id, 5)),
      reader.ask(rate(id, 5)),
      reader.send(`mutation { postComment(articleId: ${id}, text: "Very good, part ${round}.") { id } }`),
      ...[reader, author, app.visitor].map((client) => view(client, disguise)),
      app.visitor.send(`mutation { a: recordView(id: "0${id}") b: recordView(id: "${id} ") }`),
    ]);
    await app.moderator.ask(step('unpublishArticle', id));
    await author.ask(step('submitArticle', id));
    await app.moderator.ask(step('publishArticle', id));
  }
  expect(await ratings()).toEqual(once);
});
