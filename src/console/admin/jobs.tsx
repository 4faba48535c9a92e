import { Button, Card, Group, Progress, SimpleGrid, Text, Title } from '@mantine/core';
import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages, useQuery } from '../api/hooks.js';
import { confirmAction } from '../shared/confirm.js';
import { EnumFilter } from '../shared/enum-select.js';
import { formatNumber, labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { JobCounts, Jobs, ReanalyseArticles, RebuildSearchIndex, RetryJob, Tasks } from './jobs.generated.js';

const STATUSES = ['WAITING', 'RUNNING', 'FAILED'] as const;
const POLLED = { keepPrevious: true, pollMs: 3000 };

function Queue(): ReactNode {
  const [filters, setFilters] = useFilters('status');
  const status = oneOf(filters.status, STATUSES);
  const counts = useQuery(JobCounts, {}, POLLED).data;
  const pages = usePages(Jobs, { status }, (data) => data.jobs, POLLED);
  const retry = useMutation(RetryJob, { success: 'The job is due again.' });
  return (
    <>
      <SimpleGrid cols={3} spacing="sm" mb="lg">
        {STATUSES.map((each) => (
          <Card key={each} padding="sm">
            <Text size="xs" c="dimmed">
              {labelOf(each)}
            </Text>
            <Text fz="h1" fw={650}>
              {counts ? formatNumber(counts[each].totalCount) : '–'}
            </Text>
          </Card>
        ))}
      </SimpleGrid>
      <Group justify="space-between" mb="xs">
        <Title order={2}>Queue</Title>
        <EnumFilter
          label="Status"
          values={STATUSES}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </Group>
      <Paged
        pages={pages}
        empty={
          <Empty icon={ListChecks} title={status ? `No ${status.toLowerCase()} jobs` : 'The queue is empty'}>
            A job leaves the queue when it succeeds.
          </Empty>
        }
      >
        {({ nodes }) => (
          <RecordTable
            label="Queue"
            rows={nodes}
            columns={{
              Job: ({ name, error }) => <Named name={name} error={error} />,
              Status: (job) => <StateBadge state={job.status} />,
              Tries: ({ attempts, maxAttempts }) => `${attempts} of ${maxAttempts}`,
              Queued: ({ createdAt }) => <Time value={createdAt} relative />,
              Due: (job) =>
                job.nextAttemptAt ? (
                  <Time value={job.nextAttemptAt} relative />
                ) : (
                  job.status === 'FAILED' && 'Given up'
                ),
            }}
            actions={(job) =>
              job.status === 'FAILED' && (
                <Button
                  variant="default"
                  size="xs"
                  loading={retry.isPending && retry.variables.id === job.id}
                  onClick={() => retry.mutate({ id: job.id })}
                >
                  Retry
                </Button>
              )
            }
          />
        )}
      </Paged>
    </>
  );
}

function TaskList(): ReactNode {
  const pages = usePages(Tasks, {}, (data) => data.tasks, POLLED);
  return (
    <Paged
      pages={pages}
      empty={
        <Empty title="No tasks in the last 30 days">
          Imports and other long work show their progress here.
        </Empty>
      }
    >
      {({ nodes }) => (
        <RecordTable
          label="Tasks"
          rows={nodes}
          columns={{
            Task: ({ kind, startedBy, error }) => (
              <Named name={labelOf(kind)} detail={startedBy?.name} error={error} />
            ),
            Status: ({ status }) => <StateBadge state={status} />,
            Progress: ({ kind, status, done, total }) => (
              <Progress
                w={140}
                aria-label={labelOf(kind)}
                animated={status === 'RUNNING'}
                value={status === 'DONE' ? 100 : (100 * done) / (total || Infinity)}
              />
            ),
            Started: ({ createdAt }) => <Time value={createdAt} relative />,
          }}
        />
      )}
    </Paged>
  );
}

export function JobsScreen(): ReactNode {
  const reindex = useMutation(RebuildSearchIndex);
  const reanalyse = useMutation(ReanalyseArticles);
  const starter = (action: string, onConfirm: () => void): ReactNode => (
    <Button
      variant="default"
      size="xs"
      onClick={() =>
        confirmAction({
          title: `${action}?`,
          message: 'It goes through every article in the background. Gleaner works as usual meanwhile.',
          action: 'Start',
          onConfirm,
        })
      }
    >
      {action}
    </Button>
  );
  return (
    <>
      <PageHeader
        title="Jobs"
        description="What Gleaner does in the background. A failed job is tried again at growing intervals."
      />
      <Queue />
      <Group mt="xl" mb="xs" gap="xs">
        <Title order={2} mr="auto">
          Tasks
        </Title>
        {starter('Rebuild the search index', () => reindex.mutate({}))}
        {starter('Analyse again', () => reanalyse.mutate({}))}
      </Group>
      <TaskList />
    </>
  );
}
