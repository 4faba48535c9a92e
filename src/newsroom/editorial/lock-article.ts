import { can } from '../../accounts/index.js';
import { requireArticle, type ArticleStatus, type ArticleWith, type Reader } from '../../articles/index.js';
import { isId, Refusal, type Actor, type Queryable } from '../../platform/index.js';

export type Editable = ArticleWith<'status' | 'authorId' | 'contentVersion'>;

const IN_WORDS: Record<ArticleStatus, string> = {
  GATHERED: 'gathered from a source',
  DRAFT: 'a draft',
  SUBMITTED: 'submitted',
  SCHEDULED: 'scheduled',
  PUBLISHED: 'published',
  REJECTED: 'rejected',
  TRASHED: 'in the trash',
};

/** The article, if the caller may work on it and it is at one of these steps. */
export async function requireEditable(reader: Reader, id: string, steps: ArticleStatus[]): Promise<Editable> {
  const article = await requireArticle(reader, id, ['status', 'authorId', 'contentVersion']);
  const isOwn = article.authorId !== null && article.authorId === reader.actor.userId;
  if (!isOwn && !can(reader.actor, 'edit all articles')) {
    throw new Refusal('FORBIDDEN', "This is somebody else's article.");
  }
  if (!steps.includes(article.status)) {
    const wanted = steps.map((step) => IN_WORDS[step]).join(' or ');
    throw new Refusal(
      'CONFLICT',
      `The article must be ${wanted} for this, and it is ${IN_WORDS[article.status]}.`,
    );
  }
  return article;
}

/** Like `requireEditable`, and nobody else can change the article until the transaction ends. */
export async function lockEditable(
  actor: Actor,
  tx: Queryable,
  id: string,
  steps: ArticleStatus[],
): Promise<Editable> {
  if (isId(id)) await tx.query('select from articles where id = $1 for no key update', [id]);
  return requireEditable({ actor, db: tx }, id, steps);
}
