import { MoreThan } from 'typeorm';
import { can, UserEntity, VISITOR } from '../../accounts/index.js';
import { lockedFor } from '../../articles/index.js';
import { findRows, Parameters, type Actor, type Context, type Queryable } from '../../platform/index.js';
import { weigh, type Vector } from '../../text/clustering/vectors.js';
import { judgeWith, type Verdict } from '../../text/lattice/topic-model.js';
import { termVectorsOf } from '../indexing/term-vectors.js';
import { TopicEntity, type Topic } from './topic.entity.js';

interface Match extends Verdict {
  topicId: string;
  articleId: string;
}

const TOPICS_AT_ONCE = 50;
/** Scores are stored as whole numbers, so that a cursor can carry one. */
const SCORE_SCALE = 1e6;

/**
 * Tries new and changed articles on every topic, a priced one by its teaser unless the owner is staff.
 * Who may see a match is decided when it is read.
 */
export async function matchArticles(ctx: Context, articleIds: string[]): Promise<void> {
  let topics = await topicsAfter(ctx, '0');
  if (topics.length === 0) return;
  const whole = await weighArticles(ctx, articleIds);
  const unpaid = (await isAnyPriced(ctx, articleIds)) ? await weighArticles(ctx, articleIds, VISITOR) : whole;
  while (topics.length > 0) {
    const topicIds = topics.map(({ id }) => id);
    const owners = await findRows(
      ctx.db,
      UserEntity,
      topics.map(({ ownerId }) => ownerId),
    );
    const matches = topics.flatMap(({ id: topicId, model }, index) => {
      const judge = judgeWith(model);
      return [...(can(owners[index] ?? VISITOR, 'read paid articles') ? whole : unpaid)]
        .map(([articleId, vector]) => ({ topicId, articleId, ...judge(vector) }))
        .filter(({ isFirm }) => isFirm);
    });
    await ctx.transaction(async (tx) => {
      await tx.query('delete from topic_matches where topic_id = any($1) and article_id = any($2)', [
        topicIds,
        articleIds,
      ]);
      await storeMatches(tx, matches);
    });
    topics = await topicsAfter(ctx, topicIds.at(-1) as string);
  }
}

export async function weighArticles(
  ctx: Context,
  ids: string[],
  reader?: Actor,
): Promise<Map<string, Vector>> {
  const terms = await termVectorsOf(ctx, ids, reader);
  return new Map([...terms.vectors].map(([id, counts]) => [id, weigh(counts, terms)]));
}

/** Skips those whose topic or article has been deleted meanwhile. */
export async function storeMatches(tx: Queryable, matches: Match[]): Promise<void> {
  await tx.query(
    `insert into topic_matches (topic_id, article_id, score, is_firm)
     select t.id, a.id, round(m.score * ${SCORE_SCALE}), m."isFirm"
     from json_to_recordset($1::text::json) as m ("topicId" bigint, "articleId" bigint, score float8, "isFirm" boolean)
     join topics t on t.id = m."topicId" join articles a on a.id = m."articleId" for key share of t, a
     on conflict (topic_id, article_id) do update set score = excluded.score, is_firm = excluded.is_firm`,
    [JSON.stringify(matches)],
  );
}

async function isAnyPriced(ctx: Context, ids: string[]): Promise<boolean> {
  const parameters = new Parameters();
  const rows = await ctx.db.query(
    `select 1 from articles a where a.id = any(${parameters.add(ids)}) and ${lockedFor(VISITOR, parameters)} limit 1`,
    parameters.values,
  );
  return rows.length > 0;
}

function topicsAfter(ctx: Context, id: string): Promise<Topic[]> {
  return ctx.db.manager.find(TopicEntity, {
    where: { id: MoreThan(id) },
    order: { id: 'ASC' },
    take: TOPICS_AT_ONCE,
  });
}
