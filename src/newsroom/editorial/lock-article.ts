import { can } from '../../accounts/index.js';
import { requireArticle, type ArticleStatus, type ArticleWith, type Reader } from '../../articles/index.js';
import {
  isId,
  Refusal,
  type Actor,
  type Parameters,
  type Queryable,
  type Versioned,
} from '../../platform/index.js';

const COLUMNS = ['status', 'authorId', 'contentVersion', 'title', 'publishedAt'] as const;
export type Editable = ArticleWith<(typeof COLUMNS)[number]>;

const WRITTEN: ArticleStatus[] = ['DRAFT', 'SUBMITTED', 'SCHEDULED', 'PUBLISHED', 'REJECTED'];
const IN_WORDS: Record<ArticleStatus, string> = {
  GATHERED: 'gathered from a source',
  DRAFT: 'a draft',
  SUBMITTED: 'submitted',
  SCHEDULED: 'scheduled',
  PUBLISHED: 'published',
  REJECTED: 'rejected',
  TRASHED: 'in the trash',
};

/** The SQL condition on `articles a` for those whose workings the actor may see: sources, reviews, links. */
export function editableBy(actor: Actor, parameters: Parameters): string {
  if (can(actor, 'edit all articles')) return 'true';
  return can(actor, 'write articles') ? `a.author_id = ${parameters.add(actor.userId)}` : 'false';
}

/** The article, if the caller may work on it and it is at one of these steps. */
export async function requireEditable(reader: Reader, id: string, steps = WRITTEN): Promise<Editable> {
  const article = await requireArticle(reader, id, COLUMNS);
  const isOwn = article.authorId !== null && article.authorId === reader.actor.userId;
  if (!isOwn && !can(reader.actor, 'edit all articles')) {
    throw new Refusal('FORBIDDEN', "This is somebody else's article.");
  }
  if (!steps.includes(article.status)) {
    const wanted = steps === WRITTEN ? 'written here' : steps.map((step) => IN_WORDS[step]).join(' or ');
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
  steps = WRITTEN,
): Promise<Editable> {
  if (isId(id)) await tx.query('select from articles where id = $1 for no key update', [id]);
  return requireEditable({ actor, db: tx }, id, steps);
}

export function versionOf({ id, contentVersion }: Editable): Versioned {
  return { kind: 'article', id, version: contentVersion };
}
