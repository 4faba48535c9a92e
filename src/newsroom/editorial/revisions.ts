import { requirePermission } from '../../accounts/index.js';
import {
  inOrderOf,
  pageOfRows,
  Parameters,
  Refusal,
  type Context,
  type Page,
  type PageRequest,
  type Queryable,
} from '../../platform/index.js';
import { editableBy, requireEditable } from './lock-article.js';
import { RevisionEntity, type Revision, type RevisionBody } from './revision.entity.js';

/** Records the article as it now stands. With no `markdown`, its body is that of the last revision. */
export async function recordRevision(
  tx: Queryable,
  id: string,
  editorId: string | null,
  body: { markdown: string | null } | null,
): Promise<void> {
  await tx.query(
    `insert into revisions (article_id, version, editor_id, created_at, title, html, media, markdown)
     select id, content_version, $2, updated_at, title, html, media, case when $3 then $4
       else (select markdown from revisions where article_id = $1 order by version desc limit 1) end
     from articles where id = $1`,
    [id, editorId, body !== null, body?.markdown],
  );
}

export async function listRevisions(
  ctx: Context,
  { articleId, ...request }: PageRequest & { articleId: string },
): Promise<Page<Revision>> {
  requirePermission(ctx.actor, 'write articles');
  await requireEditable(ctx, articleId);
  return pageOfRows(ctx.db, RevisionEntity, { articleId }, request);
}

export async function requireRevision(
  ctx: Context,
  articleId: string,
  version: number,
): Promise<Pick<Revision, 'title'> & RevisionBody> {
  requirePermission(ctx.actor, 'write articles');
  await requireEditable(ctx, articleId);
  const [revision] = await ctx.db.query<Pick<Revision, 'title'> & RevisionBody>(
    'select id, title, html, markdown, media from revisions where article_id = $1 and version = $2',
    [articleId, version],
  );
  if (!revision) throw new Refusal('NOT_FOUND', `The article has no version ${version}.`);
  return revision;
}

/** For revisions that the caller has been allowed to list. */
export async function findRevisionBodies(
  ctx: Context,
  ids: readonly string[],
): Promise<(RevisionBody | null)[]> {
  const rows = await ctx.db.query<RevisionBody>(
    'select id, html, markdown, media from revisions where id = any($1)',
    [ids],
  );
  return inOrderOf(ids, rows);
}

/** Only for those who work on the article: the source holds what is paid for, and what the sanitiser removed. */
export async function findMarkdown(ctx: Context, articleIds: readonly string[]): Promise<(string | null)[]> {
  const parameters = new Parameters();
  const rows = await ctx.db.query<{ id: string; markdown: string | null }>(
    `select a.id, (select markdown from revisions where article_id = a.id order by version desc limit 1)
     from articles a where a.id = any(${parameters.add(articleIds)}) and ${editableBy(ctx.actor, parameters)}`,
    parameters.values,
  );
  return inOrderOf(articleIds, rows).map((row) => row?.markdown ?? null);
}
