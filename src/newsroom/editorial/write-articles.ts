import { z } from 'zod';
import { can, requirePermission, requireUserId, UserEntity } from '../../accounts/index.js';
import { insertArticles, saveVersion, type ArticleImage, type ArticleStatus } from '../../articles/index.js';
import { runPipeline } from '../../pipeline/index.js';
import {
  asSystem,
  checkInput,
  createOnce,
  nextVersion,
  Refusal,
  requireRow,
  requireVersion,
  shortText,
  type Context,
  type Transaction,
} from '../../platform/index.js';
import { completePublication } from '../../sources/index.js';
import { toSingleLine } from '../../text/html/characters.js';
import { writeForAssignment } from '../assignments/index.js';
import { bodyFields, readBody, type Body } from './body.js';
import { remeasureEdited } from './submissions.js';
import { completeCredits, creditsSchema, setCredits, type Credit } from './credits.js';
import { attachImages, findUsableImages } from './images.js';
import { lockEditable, requireEditable, versionOf } from './lock-article.js';
import { recordUses } from './record-uses.js';
import { recordRevision, requireRevision } from './revisions.js';
import { chooseSlug, deriveSlug } from './slugs.js';

const titleSchema = z.string().transform(toSingleLine).pipe(shortText(500));
const sharedFields = { ...bodyFields, slug: shortText().nullish(), credits: creditsSchema.nullish() };
const newArticleSchema = z.object({
  ...sharedFields,
  title: titleSchema,
  assignmentId: z.string().nullish(),
});
const changesSchema = z.object({ ...sharedFields, title: titleSchema.nullish(), baseVersion: z.int() });

/** What a save sets besides the title and the slug. Null leaves that part as it is. */
interface Content {
  body: (Body & { media: ArticleImage[] }) | null;
  credits: Credit[] | null;
}

/** Returns the new draft's id. */
export async function createArticle(ctx: Context, input: unknown): Promise<string> {
  requirePermission(ctx.actor, 'write articles');
  const author = await requireRow(ctx.db, UserEntity, requireUserId(ctx.actor));
  const { title, slug, assignmentId, ...given } = checkInput(newArticleSchema, input);
  const content = await readContent(ctx, null, given);
  const { body } = content;
  if (!body) throw new Refusal('BAD_USER_INPUT', 'Give the body as html or as markdown.');
  const draft = {
    ...completePublication({}, null),
    title,
    html: body.html,
    text: body.text,
    byline: author.name,
    authors: [author.name],
    authorId: author.id,
    isPublic: false,
  };

  const creation = { table: 'articles', request: input, state: 'made.content_version, made.status' };
  const id = await createOnce(ctx, creation, async (tx) => {
    const [id] = (await insertArticles(tx, [draft], ctx.now())) as [string];
    await (slug ? chooseSlug(tx, id, slug) : deriveSlug(tx, id, title));
    if (assignmentId != null) await writeForAssignment(ctx, tx, assignmentId, id);
    await finishSaving(ctx, tx, id, content);
    return { id };
  });
  await analyseNow(ctx, id);
  return id;
}

export async function updateArticle(ctx: Context, id: string, input: unknown): Promise<void> {
  requirePermission(ctx.actor, 'write articles');
  const { title, slug, baseVersion, ...given } = checkInput(changesSchema, input);
  // An author's later changes would reach readers unreviewed.
  const steps: ArticleStatus[] = can(ctx.actor, 'edit all articles')
    ? ['DRAFT', 'SUBMITTED', 'SCHEDULED', 'PUBLISHED']
    : ['DRAFT'];
  await requireEditable(ctx, id, steps);
  const content = await readContent(ctx, id, given);

  await ctx.transaction(async (tx) => {
    const article = await lockEditable(ctx.actor, tx, id, steps);
    requireVersion(versionOf(article), baseVersion);
    await nextVersion(ctx, tx, versionOf(article), baseVersion);
    await saveVersion(
      tx,
      { id, title: title ?? undefined, html: content.body?.html, text: content.body?.text },
      ctx.now(),
    );
    if (slug) await chooseSlug(tx, id, slug);
    else if (title && article.publishedAt === null) await deriveSlug(tx, id, title);
    await finishSaving(ctx, tx, id, content);
  });
  await analyseNow(ctx, id);
}

/** The earlier title and body become a new version, so that nothing written since is lost. */
export async function restoreRevision(
  ctx: Context,
  { articleId, version, baseVersion }: { articleId: string; version: number; baseVersion: number },
): Promise<void> {
  const { title, html, markdown } = await requireRevision(ctx, articleId, version);
  await updateArticle(ctx, articleId, {
    title,
    baseVersion,
    ...(markdown === null ? { html } : { markdown }),
  });
}

async function readContent(
  ctx: Context,
  id: string | null,
  given: Pick<z.infer<typeof changesSchema>, 'html' | 'markdown' | 'credits'>,
): Promise<Content> {
  const body = await readBody(given);
  return {
    body: body && { ...body, media: await findUsableImages(ctx, id, body.html) },
    credits: given.credits ? await completeCredits(ctx, id, given.credits) : null,
  };
}

async function finishSaving(
  ctx: Context,
  tx: Transaction,
  id: string,
  { body, credits }: Content,
): Promise<void> {
  if (body) {
    await attachImages(tx, id, body.media);
    await recordUses(tx, id, body.html);
  }
  if (credits) await setCredits(tx, id, credits);
  await recordRevision(tx, id, ctx.actor.userId, body);
}

/** The change is saved and marked stale, so a failure here must not tell the writer to try again. */
export async function analyseNow(ctx: Context, id: string): Promise<void> {
  try {
    await runPipeline(ctx, [id]);
    await remeasureEdited(asSystem(ctx), { articleIds: [id] });
  } catch (err) {
    ctx.log.error({ err, articleId: id }, 'Analysis is left to the queue.');
  }
}
