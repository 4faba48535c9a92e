import { defaultFieldResolver, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import { can, type Permission, type User } from '../../accounts/index.js';
import { markSeen, type Versioned } from '../../platform/index.js';
import type { ArticleStatus, ArticleView } from '../../articles/index.js';
import type { Comment } from '../../audience/comments/index.js';
import type { QueueItem } from '../../moderation/index.js';
import {
  annotationOf,
  versionOfDigest,
  type Digest,
  type StoredEntry,
} from '../../newsroom/digests/index.js';
import { load, type ApiContext } from '../context.js';

const UNDER_REVIEW: ArticleStatus[] = ['SUBMITTED', 'SCHEDULED', 'REJECTED'];

/** Notes which version of a thing is shown to those who decide on it, for the decisions that name no version. */
export function trackSeenVersions(schema: GraphQLSchema): void {
  function track<Row>(
    typeName: string,
    fieldNames: string[],
    permission: Permission,
    subjectOf: (row: Row) => Versioned | null,
  ): void {
    const fields = Object.values((schema.getType(typeName) as GraphQLObjectType).getFields());
    for (const field of fields.filter(({ name }) => fieldNames.includes(name))) {
      const { resolve = defaultFieldResolver } = field;
      field.resolve = (row: Row, args, ctx: ApiContext, info): unknown => {
        const subject = can(ctx.actor, permission) && subjectOf(row);
        if (!subject) return resolve(row, args, ctx, info);
        return load(ctx, markAllSeen, subject).then(() => resolve(row, args, ctx, info));
      };
    }
  }

  track<Comment>('Comment', ['text'], 'moderate comments', (comment) => ({ ...comment, kind: 'comment' }));
  track<QueueItem>('QueueItem', ['title'], 'moderate comments', ({ subjectId, commentVersion }) =>
    commentVersion === null ? null : { kind: 'comment', id: subjectId, version: commentVersion },
  );
  track<User>('User', ['email', 'role', 'disabled'], 'manage users', (user) => ({
    ...user,
    kind: 'account',
  }));
  track<Digest>('Digest', ['entries', 'rendered'], 'manage digests', versionOfDigest);
  track<StoredEntry>('DigestEntry', ['annotation'], 'manage digests', annotationOf);
  track<ArticleView>('Article', ['html', 'text', 'markdown'], 'publish articles', (article) =>
    UNDER_REVIEW.includes(article.status)
      ? { kind: 'article', id: article.id, version: article.contentVersion }
      : null,
  );
}

async function markAllSeen(ctx: ApiContext, subjects: readonly Versioned[]): Promise<null[]> {
  // Reading must work on a full disk too.
  await markSeen(ctx, ctx.db, subjects).catch((err: unknown) =>
    ctx.log.warn({ err }, 'The versions that were shown could not be noted.'),
  );
  return subjects.map(() => null);
}
