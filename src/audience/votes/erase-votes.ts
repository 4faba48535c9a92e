import type { Transaction } from '../../platform/index.js';
import { votesOrViewsChanged } from './votes.js';

/** Takes back a person's stars, and has the ratings that rested on them worked out again. */
export async function eraseVotes(tx: Transaction, userId: string): Promise<void> {
  const authors = await tx.query<{ authorId: string }>(
    `with erased as (delete from votes where user_id = $1 returning article_id)
     select distinct author_id as "authorId" from articles
     where id in (select article_id from erased) and author_id is not null`,
    [userId],
  );
  for (const { authorId } of authors) await tx.emit(votesOrViewsChanged, { authorId }, { key: authorId });
}
