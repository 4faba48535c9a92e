import { Anchor, Badge, Button, Text } from '@mantine/core';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMutation, usePages } from '../../api/hooks.js';
import { labelOf } from '../../shared/format.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useReadVersion } from '../../shared/use-read-version.js';
import { FOLLOWING } from '../parts/following.js';
import { Row } from '../parts/panel.js';
import { CommentsByStatus, MarkComment } from './queue.generated.js';
import { StatusList, useStatus } from './status-list.js';

const VIEWS = { HELD: 'Held', SPAM: 'Spam', VISIBLE: 'Visible' };

function CommentRow({ comment }: { comment: CommentsByStatus['comments']['nodes'][number] }): ReactNode {
  const { id, status, article } = comment;
  const { version, notice } = useReadVersion(comment.version);
  const approve = useMutation(MarkComment, { success: 'The comment is visible.' });
  const hide = useMutation(MarkComment, { success: 'The comment is marked as spam.' });
  const facts = (
    <>
      <Time value={comment.createdAt} relative />
      {article && (
        <>
          {' '}
          · on{' '}
          <Anchor
            component={Link}
            to={`/read/${article.id}`}
            inherit
            underline="always"
            lang={article.language ?? undefined}
          >
            {article.title}
          </Anchor>
        </>
      )}
    </>
  );
  return (
    <Row
      title={comment.author?.name ?? 'A former reader'}
      facts={facts}
      body={
        <>
          {notice}
          <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
            {comment.text}
          </Text>
        </>
      }
    >
      {comment.spamSignals?.map((signal) => (
        <Badge key={signal} color="orange">
          {labelOf(signal)}
        </Badge>
      ))}
      {status !== 'VISIBLE' && (
        <Button
          size="xs"
          variant="light"
          loading={approve.isPending}
          onClick={() => approve.mutate({ id, spam: false, version })}
        >
          Approve
        </Button>
      )}
      {status !== 'SPAM' && (
        <Button
          size="xs"
          variant="default"
          loading={hide.isPending}
          onClick={() => hide.mutate({ id, spam: true, version })}
        >
          Spam
        </Button>
      )}
    </Row>
  );
}

export function CommentsScreen(): ReactNode {
  const status = useStatus(VIEWS);
  const pages = usePages(CommentsByStatus, { status }, (data) => data.comments, FOLLOWING);
  const empty = (
    <Empty icon={MessageSquare} title={`No ${status.toLowerCase()} comments`}>
      A comment is held when the spam filter is in doubt about it.
    </Empty>
  );
  return (
    <StatusList
      title="Comments"
      description="The spam filter learns from each of your verdicts"
      views={VIEWS}
      pages={pages}
      empty={empty}
    >
      {(comment) => <CommentRow key={comment.id} comment={comment} />}
    </StatusList>
  );
}
