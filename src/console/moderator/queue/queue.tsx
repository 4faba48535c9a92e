import { Badge, Button, Stack } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { request } from '../../api/client.js';
import { useAction, usePages } from '../../api/hooks.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { AssignMenu } from '../board/assign-menu.js';
import { SuggestionButtons } from '../digests/suggestions.js';
import { FOLLOWING } from '../parts/following.js';
import { Panel, Row } from '../parts/panel.js';
import { InvoiceButtons } from './invoices.js';
import { QueueHeader, useQueueCount } from './queue-header.js';
import { QueueItems, RetrySource, type QueueKind } from './queue.generated.js';

type Item = QueueItems['moderationQueue']['nodes'][number];

function RetryButton({ id }: { id: string }): ReactNode {
  const retry = useAction(
    async () => {
      const { error } = (await request(RetrySource, { id })).runSource;
      if (error) throw new Error(error);
    },
    { success: 'The source works again.' },
  );
  return (
    <Button size="xs" variant="default" loading={retry.isPending} onClick={() => retry.mutate()}>
      Try it now
    </Button>
  );
}

function OpenButton({ to, children }: { to: string; children: string }): ReactNode {
  return (
    <Button component={Link} to={to} size="xs" variant="light">
      {children}
    </Button>
  );
}

const KINDS: Record<
  QueueKind,
  { title: string; folder?: string; buttons(id: string, title: string): ReactNode }
> = {
  SUBMITTED_ARTICLE: {
    title: 'Articles to review',
    folder: 'review',
    buttons: (id) => <OpenButton to={`/newsroom/review/${id}`}>Review</OpenButton>,
  },
  UNPAID_INVOICE: {
    title: 'Unpaid invoices',
    buttons: (id, title) => <InvoiceButtons id={id} name={title} />,
  },
  // The queue has only the start of a comment, which is too little to approve it by.
  HELD_COMMENT: {
    title: 'Held comments',
    buttons: () => <OpenButton to="/newsroom/queue/comments">Judge</OpenButton>,
  },
  FAILING_SOURCE: { title: 'Failing sources', buttons: (id) => <RetryButton id={id} /> },
  UNASSIGNED_DIGEST: {
    title: 'Digests with no author',
    folder: 'digests',
    buttons: (id) => <AssignMenu digestId={id} />,
  },
  SUGGESTED_DIGEST: { title: 'Suggested digests', buttons: (id) => <SuggestionButtons id={id} /> },
  DOUBTFUL_CATEGORY: {
    title: 'Doubtful categories',
    folder: 'inbox',
    buttons: (id) => <OpenButton to={`/newsroom/inbox/${id}`}>Check</OpenButton>,
  },
};

function QueueRow({ item: { kind, subjectId, title, since, article } }: { item: Item }): ReactNode {
  const { folder, buttons } = KINDS[kind];
  const about = kind === 'HELD_COMMENT' ? article?.title : article?.byline;
  return (
    <Row
      title={title}
      to={folder && `/newsroom/${folder}/${subjectId}`}
      facts={
        <>
          <Time value={since} relative />
          {about && ` · ${about}`}
        </>
      }
    >
      {buttons(subjectId, title)}
    </Row>
  );
}

export function QueueScreen(): ReactNode {
  const pages = usePages(QueueItems, {}, (data) => data.moderationQueue, FOLLOWING);
  const count = useQueueCount();
  const empty = (
    <Empty icon={CircleCheck} title="Nothing waits for you">
      Submitted articles, held comments, invoices and digests with no author gather here.
    </Empty>
  );
  return (
    <>
      <QueueHeader title="Queue" description="All that waits for a moderator, the most pressing first" />
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => (
          <Stack>
            {[...new Set(nodes.map(({ kind }) => kind))].map((kind) => (
              <Panel key={kind} title={KINDS[kind].title} corner={<Badge color="gray">{count(kind)}</Badge>}>
                {nodes
                  .filter((item) => item.kind === kind)
                  .map((item) => (
                    <QueueRow key={item.subjectId} item={item} />
                  ))}
              </Panel>
            ))}
          </Stack>
        )}
      </Paged>
    </>
  );
}
