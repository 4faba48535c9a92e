import { chunk } from 'es-toolkit/array';
import { NOT_IN_USE } from '../../articles/index.js';
import { selectIds } from '../../platform/database/select-ids.js';
import { actedOnSchedule, daysAgo, type Context } from '../../platform/index.js';
import { deleteUnusedArticles, OWNED } from './source-articles.js';
import type { Retention } from './source.entity.js';
import { lockSightings } from '../storing/sightings.js';
import { BATCH_SIZE } from '../storing/store-publications.js';

/** Applies each source's retention rule. Sightings stay, so what a feed still lists does not come back. */
export async function expungeOldArticles(ctx: Context): Promise<void> {
  const sources = await ctx.db.query<{ id: string; retention: Retention }>(
    'select id, retention from sources where retention is not null order by id',
  );
  for (const { id, retention } of sources) {
    await expungeFrom(ctx, id, retention).catch((err: unknown) =>
      ctx.log.error({ err, sourceId: id }, 'Old articles could not be expunged.'),
    );
  }
}

async function expungeFrom(ctx: Context, sourceId: string, retention: Retention): Promise<void> {
  if (ctx.stopping.aborted) return;
  const { maxAgeDays, maxArticles } = retention;
  const expired = await selectIds(
    ctx.db,
    `select id from (
       select id, created_at, row_number() over (order by listed_at desc, id desc) as place
       from articles a where ${OWNED}
     ) a where (created_at < $2 or place > $3) and ${NOT_IN_USE}`,
    [sourceId, maxAgeDays ? daysAgo(ctx, maxAgeDays) : null, maxArticles ?? null],
  );
  // Short transactions, so that gathering goes on in between.
  for (const ids of chunk(expired, BATCH_SIZE)) {
    if (ctx.stopping.aborted) return;
    await ctx.transaction(async (tx) => {
      await lockSightings(tx);
      const deleted = await deleteUnusedArticles(tx, sourceId, ids, ctx.now());
      await tx.emit(actedOnSchedule, {
        action: 'expungeFromSource',
        subjectId: sourceId,
        details: { deleted },
      });
    });
  }
}
