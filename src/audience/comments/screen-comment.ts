import { createHash } from 'node:crypto';
import { daysAgo, VersionedCache, type Context, type Queryable } from '../../platform/index.js';
import {
  judgeComment,
  levelled,
  readExample,
  trainFilter,
  type Example,
  type Judgement,
  type SpamFilter,
} from '../../text/spam/index.js';

/** Bounds the time that learning takes, and lets the filter follow spam as it changes. */
const LEARNT_VERDICTS = 3000;
/** Many people write "Thank you!" by themselves. */
const SHORTEST_REPEAT = 40;
const COPIES_BEFORE_REPEAT = 2;

const LATEST_VERDICTS = `(select * from spam_verdicts order by id desc limit ${LEARNT_VERDICTS}) latest`;

/** Names the verdicts that the filter is trained on. A verdict is never changed, only replaced. */
const VERDICTS_VERSION = `(select md5(coalesce(array_agg(id order by id)::text, '')) from ${LATEST_VERDICTS})`;

interface Learnt {
  filter: SpamFilter;
  /** By fingerprint, so that the next training reads only the new verdicts. */
  examples: Map<string, Example>;
}

const learnt = new VersionedCache(VERDICTS_VERSION, learn);

export function fingerprintOf(text: string): string {
  return createHash('sha256').update(levelled(text)).digest('base64');
}

/** A moderator's verdict on the same words stands; otherwise the filter decides. */
export async function screenComment(ctx: Context, text: string, ownId: string | null): Promise<Judgement> {
  const [known] = await ctx.db.prepared<{ version: string; isSpam: boolean | null; copies: number }>(
    `select ${VERDICTS_VERSION} as version,
       (select is_spam from spam_verdicts where fingerprint = $1) as "isSpam",
       (select count(*)::int from comments
        where fingerprint = $1 and created_at > $2 and id is distinct from $3) as copies`,
    [fingerprintOf(text), daysAgo(ctx, 1), ownId],
  );
  const { version = '', isSpam = null, copies = 0 } = known ?? {};
  if (isSpam) return { status: 'SPAM', signals: ['marked before'] };
  const isRepeat = text.length >= SHORTEST_REPEAT && copies >= COPIES_BEFORE_REPEAT;
  // Approval of one comment is no licence to paste it everywhere.
  if (isSpam === false && !isRepeat) return { status: 'VISIBLE', signals: [] };
  return judgeComment((await learnt.get(ctx, version)).filter, text, isRepeat);
}

async function learn(db: Queryable, earlier?: Learnt): Promise<Learnt> {
  const rows = await db.query<{ fingerprint: string; text: string; isSpam: boolean }>(
    `select fingerprint, text, is_spam as "isSpam" from ${LATEST_VERDICTS} order by fingerprint collate "C"`,
  );
  const verdicts = rows.map((row) => ({
    ...row,
    example: earlier?.examples.get(row.fingerprint) ?? readExample(row.text),
  }));
  const examples = new Map(verdicts.map(({ fingerprint, example }) => [fingerprint, example]));
  return { filter: trainFilter(verdicts), examples };
}
