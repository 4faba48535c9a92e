import { shareOut } from '../../../src/newsroom/assignments/share-out.js';
import type { Policy } from './newsroom.js';

/** The product's distribution. */
export const ratingFirst: Policy = (digests, authors) => {
  const { shares, timesPassedOver } = shareOut(digests, authors);
  for (const author of authors) author.timesPassedOver = timesPassedOver.get(author.id) ?? 0;
  return shares;
};

/** The same with the ratings hidden, which shows what is owed to them and what to serving idle authors first. */
export const idleFirst: Policy = (digests, authors) => {
  const unrated = authors.map((author) => ({ ...author, rating: 0 }));
  const shares = ratingFirst(digests, unrated);
  for (const [position, author] of authors.entries()) {
    author.timesPassedOver = unrated[position]?.timesPassedOver ?? 0;
  }
  return shares;
};

/** Each digest goes to the next author in a fixed ring who has room and has not had it before. */
export function roundRobin(): Policy {
  let next = 0;
  return (digests, authors) => {
    const room = new Map(authors.map((author) => [author, author.capacity - author.openAssignments]));
    return digests.flatMap((digest) => {
      const ring = [...authors.slice(next), ...authors.slice(0, next)];
      const author = ring.find((one) => (room.get(one) ?? 0) > 0 && !digest.formerAuthorIds.includes(one.id));
      if (!author) return [];
      room.set(author, (room.get(author) ?? 0) - 1);
      next = (authors.indexOf(author) + 1) % authors.length;
      return { digest, author };
    });
  };
}
