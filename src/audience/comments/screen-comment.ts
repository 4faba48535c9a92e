import { createHash } from 'node:crypto';
import { daysAgo, type Context } from '../../platform/index.js';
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

interface Learnt {
  /** Names the verdicts that `filter` was trained on. A verdict is never changed, only replaced. */
  version?: string;
  filter?: Promise<SpamFilter>;
  examples: Map<string, Example>;
}

const nothingLearnt = (): Learnt => ({ examples: new Map() });

export function fingerprintOf(text: string): string {
  return createHash('sha256').update(levelled(text)).digest('base64');
}

/** A moderator's verdict on the same words stands; otherwise the filter decides. */
export async function screenComment(ctx: Context, text: string, ownId: string | null): Promise<Judgement> {
  const [known] = await ctx.db.prepared<{ version: string; isSpam: boolean | null; copies: number }>(
    `select (select md5(coalesce(array_agg(id order by id)::text, '')) from ${LATEST_VERDICTS}) as version,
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
  return judgeComment(await filterOfVersion(ctx, version), text, isRepeat);
}

function filterOfVersion(ctx: Context, version: string): Promise<SpamFilter> {
  const learnt = ctx.shared(nothingLearnt);
  if (learnt.filter && learnt.version === version) return learnt.filter;
  learnt.version = version;
  learnt.filter = learn(ctx, learnt).catch((error: unknown) => {
    learnt.version = undefined;
    throw error;
  });
  return learnt.filter;
}

async function learn(ctx: Context, learnt: Learnt): Promise<SpamFilter> {
  const rows = await ctx.db.unsupervised.query<{ fingerprint: string; text: string; isSpam: boolean }>(
    `select fingerprint, text, is_spam as "isSpam" from ${LATEST_VERDICTS} order by fingerprint collate "C"`,
  );
  const verdicts = rows.map((row) => ({
    ...row,
    example: learnt.examples.get(row.fingerprint) ?? readExample(row.text),
  }));
  learnt.examples = new Map(verdicts.map(({ fingerprint, example }) => [fingerprint, example]));
  return trainFilter(verdicts);
}
