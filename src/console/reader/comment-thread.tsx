import { Anchor, Badge, Group, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { request } from '../api/client.js';
import { useMutation, usePages } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { confirmAction } from '../shared/confirm.js';
import { countOf } from '../shared/format.js';
import { Paged } from '../shared/paged.js';
import { Time } from '../shared/time.js';
import { CommentForm } from './comment-form.js';
import {
  CommentReplies,
  DeleteOwnComment,
  EditComment,
  PostComment,
  type CommentShown,
} from './comments.generated.js';
import { NO_PAGE } from './no-page.js';
import classes from './reader.module.css';

// Any deeper, a phone would have no room left for the words.
const INDENTED_LEVELS = 4;

interface Threaded extends CommentShown {
  replies: { totalCount: number; nodes?: Threaded[] };
}

interface Props {
  comment: Threaded;
  articleId: string;
  mayReply: boolean;
  depth?: number;
}

function Action({ children, onClick }: { children: string; onClick: () => void }): ReactNode {
  return (
    <Anchor component="button" size="xs" fw={500} py={4} ta="left" onClick={onClick}>
      {children}
    </Anchor>
  );
}

function Byline({ comment: { author, createdAt, editedAt, status } }: { comment: CommentShown }): ReactNode {
  return (
    <Group gap="xs">
      <Text size="sm" fw={600}>
        {author?.name}
      </Text>
      <Text size="xs" c="dimmed">
        <Time value={createdAt} relative />
        {editedAt && ' · edited'}
      </Text>
      {status === 'HELD' && <Badge color="yellow">Waiting for a moderator</Badge>}
      {status === 'SPAM' && <Badge color="red">Hidden as spam</Badge>}
    </Group>
  );
}

function Replies({ comment, depth = 0, isOpen, ...rest }: Props & { isOpen: boolean }): ReactNode {
  const pages = usePages(CommentReplies, { id: comment.id }, (data) => data.comment?.replies ?? NO_PAGE, {
    enabled: isOpen,
  });
  function show(replies: Threaded[] = []): ReactNode {
    return replies.map((reply) => (
      <CommentThread key={reply.id} comment={reply} depth={depth + 1} {...rest} />
    ));
  }
  // The first replies stay in place while the rest load, so that a reply being typed under one is kept.
  const nodes = (isOpen ? pages.data?.nodes : undefined) ?? comment.replies.nodes;
  return (
    <Stack gap="sm" mt={4} className={depth < INDENTED_LEVELS ? classes.thread : undefined}>
      {show(nodes)}
      {isOpen && (
        <Paged pages={pages} empty={null}>
          {() => null}
        </Paged>
      )}
    </Stack>
  );
}

export function CommentThread(props: Props): ReactNode {
  const { comment, articleId, mayReply } = props;
  const { id, replies } = comment;
  const isOwn = useUser()?.id === (comment.author?.id ?? null);
  const [form, setForm] = useState<'reply' | 'edit' | null>(null);
  const [isOpen, setOpen] = useState(false);
  const deletion = useMutation(DeleteOwnComment);
  const unseenCount = replies.totalCount - (replies.nodes?.length ?? 0);
  const close = (): void => setForm(null);

  async function reply(text: string): Promise<void> {
    await request(PostComment, { articleId, parentId: id, text });
    setOpen(true);
  }

  function askToDelete(): void {
    confirmAction({
      title: 'Delete your comment?',
      message: 'Replies to it stay.',
      action: 'Delete',
      isDestructive: true,
      onConfirm: () => deletion.mutate({ id }),
    });
  }

  return (
    <div>
      {comment.deleted ? (
        <Text size="sm" c="dimmed" fs="italic">
          This comment was removed.
        </Text>
      ) : (
        <div role="group" aria-label={`Comment by ${comment.author?.name}`}>
          <Byline comment={comment} />
          {form === 'edit' ? (
            <CommentForm
              label="Your comment"
              action="Save"
              initialText={comment.text}
              send={(text) => request(EditComment, { id, text })}
              onClose={close}
            />
          ) : (
            <Text className={classes.comment} dir="auto" lh={1.6} mt={2}>
              {comment.text}
            </Text>
          )}
          <Group gap="md" display={form ? 'none' : undefined}>
            {mayReply && comment.status === 'VISIBLE' && (
              <Action onClick={() => setForm('reply')}>Reply</Action>
            )}
            {isOwn && <Action onClick={() => setForm('edit')}>Edit</Action>}
            {isOwn && <Action onClick={askToDelete}>Delete</Action>}
          </Group>
          {form === 'reply' && (
            <CommentForm label="Your reply" action="Post the reply" send={reply} onClose={close} />
          )}
        </div>
      )}
      {(isOpen || replies.totalCount > unseenCount) && <Replies {...props} isOpen={isOpen} />}
      {!isOpen && unseenCount > 0 && (
        <Action
          onClick={() => setOpen(true)}
        >{`Show ${countOf(unseenCount, 'more reply', 'more replies')}`}</Action>
      )}
    </div>
  );
}
