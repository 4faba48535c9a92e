import { Anchor, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { request } from '../api/client.js';
import { usePages } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { countOf } from '../shared/format.js';
import { Paged } from '../shared/paged.js';
import { useSignInPath } from '../shared/use-sign-in-path.js';
import type { ArticleInFull } from './article.generated.js';
import { CommentForm } from './comment-form.js';
import { CommentThread } from './comment-thread.js';
import { ArticleComments, PostComment } from './comments.generated.js';
import { NO_PAGE } from './no-page.js';
import classes from './reader.module.css';

// The server has no event for a new comment.
const POLL_MS = 30_000;

export function Comments({ article: { id, isLocked, commentCount } }: { article: ArticleInFull }): ReactNode {
  const user = useUser();
  const signInPath = useSignInPath();
  const pages = usePages(ArticleComments, { id }, (data) => data.article?.comments ?? NO_PAGE, {
    pollMs: POLL_MS,
  });
  const mayComment = user !== null && !isLocked;
  const empty = (
    <Text size="sm" c="dimmed">
      Nobody has commented yet.{isLocked && ' Those who have bought the article can.'}
    </Text>
  );

  return (
    <Stack component="section" aria-label="Comments" className={classes.section}>
      <Title order={2}>{commentCount > 0 ? countOf(commentCount, 'comment') : 'Comments'}</Title>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) =>
          nodes.map((comment) => (
            <CommentThread key={comment.id} comment={comment} articleId={id} mayReply={mayComment} />
          ))
        }
      </Paged>
      {mayComment && (
        <CommentForm
          label="Add a comment"
          action="Post the comment"
          send={(text) => request(PostComment, { articleId: id, text })}
        />
      )}
      {!user && !isLocked && (
        <Anchor component={Link} to={signInPath} size="sm">
          Sign in to comment
        </Anchor>
      )}
    </Stack>
  );
}
