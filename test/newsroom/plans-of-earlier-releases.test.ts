import { expect, test } from 'vitest';
import { Planning1798761600106 } from '../../migrations/1798761600106-planning.js';
import { Leases1798761600111 } from '../../migrations/1798761600111-leases.js';
import { recoverFromFastClock } from '../../src/app/recover-from-fast-clock.js';
import { runDueDigestPlans } from '../../src/newsroom/digests/index.js';
import { advanceClock } from '../support/app.js';
import { givenArticles } from '../support/articles.js';
import { HOUR, prose, startNewsroom } from '../support/newsroom.js';

test('a stored plan repeats no article, and gets back the run that summer time had cost it', async () => {
  advanceClock(Date.parse('2027-03-28T00:00Z') - Date.now());
  const app = await startNewsroom();
  const { db } = app.ctx;
  const [used, unused] = await givenArticles(app, [{ text: prose('used') }, { text: prose('unused') }]);
  const [migration, later] = [new Planning1798761600106(), new Leases1798761600111()];
  await db.transaction(async (tx) => {
    await later.down(tx.manager.queryRunner!);
    await migration.down(tx.manager.queryRunner!);
    await tx.query(
      `insert into digest_plans
         (title, schedule, time_zone, filter, paused, next_run_at, covered_until, recent_article_ids, created_at)
       values ('Sunday', '30 3 * * 0', 'Europe/Kyiv', '{}', false, '2027-04-04T00:30Z', $1, $2, $1)`,
      [new Date(), [used, '999999']],
    );
    await migration.up(tx.manager.queryRunner!);
    await later.up(tx.manager.queryRunner!);
  });

  await recoverFromFastClock(app.ctx);
  advanceClock(2 * HOUR);
  await runDueDigestPlans(app.ctx);
  const { digests } = await app.moderator.ask('{ digests { nodes { entries { article { id } } } } }');
  expect(digests.nodes).toEqual([{ entries: [{ article: { id: unused } }] }]);
});
