import { Box, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { ClipboardList } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMutation, usePages, useQuery } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { confirmAction } from '../shared/confirm.js';
import { openDialog } from '../shared/dialog-form.js';
import { EnumFilter } from '../shared/enum-select.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty, Loaded } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { StartArticleForm } from './start-article.js';
import {
  AcceptAssignment,
  DeclineAssignment,
  MyAssignedArticles,
  MyAssignments,
  type OwnAssignment,
} from './work.generated.js';

const STATUSES = ['OFFERED', 'ACCEPTED', 'COMPLETED', 'DECLINED', 'EXPIRED', 'WITHDRAWN'] as const;

interface Props {
  assignment: OwnAssignment;
  /** The newest article written for it. */
  article?: { id: string; status: string };
}

function AssignmentCard({ assignment, article }: Props): ReactNode {
  const { id, digest, status, dueAt, closedAt, reason } = assignment;
  const accept = useMutation(AcceptAssignment);
  const decline = useMutation(DeclineAssignment);
  const confirmDeclining = (): void =>
    confirmAction({
      title: `Decline ${digest.title}?`,
      message: 'It will be offered to somebody else.',
      action: 'Decline',
      onConfirm: () => decline.mutate({ id }),
    });
  return (
    <Card component="article">
      <Group justify="space-between" align="flex-start" wrap="nowrap">
        <Title order={2} size="h3">
          {digest.title}
        </Title>
        <StateBadge state={status} />
      </Group>
      <Text size="xs" c="dimmed" mt={2}>
        {digest.category && `${digest.category.name} · `}
        {closedAt ? 'Closed' : 'Due'} <Time value={closedAt ?? dueAt} relative /> · {reason}
      </Text>
      <Text size="sm" lh={1.6} mt="xs">
        {digest.summary}
      </Text>
      {(article || !closedAt) && (
        <Group gap="xs" mt="md">
          {article && (
            <Button
              size="xs"
              variant={article.status === 'DRAFT' ? 'filled' : 'default'}
              component={Link}
              to={`/write/articles/${article.id}`}
            >
              {article.status === 'DRAFT'
                ? 'Go on writing'
                : `Open the ${article.status.toLowerCase()} article`}
            </Button>
          )}
          {!closedAt && (!article || article.status === 'REJECTED') && (
            <Button
              size="xs"
              onClick={() => openDialog('Start an article', <StartArticleForm assignment={assignment} />)}
            >
              Start writing
            </Button>
          )}
          {status === 'OFFERED' && (
            <Button
              size="xs"
              variant="default"
              loading={accept.isPending}
              onClick={() => accept.mutate({ id })}
            >
              Accept
            </Button>
          )}
          {!closedAt && (
            <Button size="xs" variant="subtle" color="gray" onClick={confirmDeclining}>
              Decline
            </Button>
          )}
        </Group>
      )}
    </Card>
  );
}

export function AssignmentsScreen(): ReactNode {
  const authorId = useUser()?.id ?? '';
  const [filters, setFilters] = useFilters('status');
  const status = oneOf(filters.status, STATUSES);
  const pages = usePages(MyAssignments, { authorId, status }, (data) => data.assignments, {
    refresh: 'live',
    keepPrevious: true,
  });
  const written = useQuery(MyAssignedArticles, { authorId }, { refresh: 'live' });
  const empty = (
    <Empty
      icon={ClipboardList}
      title={status ? `No ${status.toLowerCase()} assignments` : 'Nothing is assigned to you'}
      action={
        <Button component={Link} to="/write/articles" variant="default">
          Go to my articles
        </Button>
      }
    >
      A digest appears here as soon as it is offered to you. You can also write without one.
    </Empty>
  );
  return (
    <Box maw={820}>
      <PageHeader title="My assignments" description="Digests for you to write about, newest first.">
        <EnumFilter
          label="Status"
          values={STATUSES}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </PageHeader>
      <Loaded query={written}>
        {({ articles }) => (
          <Paged pages={pages} empty={empty}>
            {({ nodes }) => (
              <Stack gap="sm">
                {nodes.map((each) => (
                  <AssignmentCard
                    key={each.id}
                    assignment={each}
                    article={articles.nodes.find(({ assignment }) => assignment?.id === each.id)}
                  />
                ))}
              </Stack>
            )}
          </Paged>
        )}
      </Loaded>
    </Box>
  );
}
