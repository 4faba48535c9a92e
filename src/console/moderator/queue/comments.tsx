import { Anchor, Badge, Button, Text } from '@mantine/core';
import { MessageSquare } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMutation, usePages } from '../../api/hooks.js';
import { labelOf } from '../../shared/format.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useFilters } from '../../shared/use-filters.js';
import { FOLLOWING } from '../parts/following.js';
import { Panel, Row } from '../parts/panel.js';
import { viewOf, ViewSwitch } from '../parts/view-switch.js';
import { QueueHeader } from './queue-header.js';
import { CommentsByStatus, MarkComment } from './queue.generated.js';

const VIEWS = { HELD: 'Held', SPAM: 'Spam', VISIBLE: 'Visible' };

function CommentRow({ comment }: { comment: CommentsByStatus['comments']['nodes'][number] }): ReactNode {
  const { id, status, article } = comment;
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
        <Text size="sm" dir="auto" style={{ whiteSpace: 'pre-wrap' }}>
          {comment.text}
        </Text>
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
          onClick={() => approve.mutate({ id, spam: false })}
        >
          Approve
        </Button>
      )}
      {status !== 'SPAM' && (
        <Button
          size="xs"
          variant="default"
          loading={hide.isPending}
          onClick={() => hide.mutate({ id, spam: true })}
        >
          Spam
        </Button>
      )}
    </Row>
  );
}

export function CommentsScreen(): ReactNode {
  const [filters, setFilters] = useFilters('status');
  const status = viewOf(VIEWS, filters.status);
  const pages = usePages(CommentsByStatus, { status }, (data) => data.comments, FOLLOWING);
  const empty = (
    <Empty icon={MessageSquare} title={`No ${status.toLowerCase()} comments`}>
      A comment is held when the spam filter is in doubt about it.
    </Empty>
  );
  return (
    <>
      <QueueHeader title="Comments" description="The spam filter learns from each of your verdicts">
        <ViewSwitch
          label="Status"
          views={VIEWS}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </QueueHeader>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => (
          <Panel>
            {nodes.map((comment) => (
              <CommentRow key={comment.id} comment={comment} />
            ))}
          </Panel>
        )}
      </Paged>
    </>
  );
}
