import { Alert, Button, Card, List, SimpleGrid, Text, Title } from '@mantine/core';
import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { useQuery } from '../../api/hooks.js';
import { openDialog } from '../../shared/dialog-form.js';
import { formatNumber } from '../../shared/format.js';
import { NotFound } from '../../shared/not-found.js';
import { PageHeader } from '../../shared/page-header.js';
import { Named, RecordTable } from '../../shared/record-table.js';
import { StateBadge } from '../../shared/state-badge.js';
import { Empty, Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { NewestArticles } from './newest-articles.js';
import { SourceActions } from './source-actions.js';
import { SourceWithRuns, type SourceSettings } from './sources.generated.js';

type Run = NonNullable<NonNullable<SourceWithRuns['source']>['runs']>[number];

function showSkipped({ skipped }: Run): void {
  openDialog(
    'Items that made no article',
    <List listStyleType="none" spacing="xs" size="sm">
      {skipped.map(({ title, reason }, index) => (
        <List.Item key={index}>
          <Named name={title || 'Untitled'} detail={reason} />
        </List.Item>
      ))}
    </List>,
  );
}

function Facts({ source }: { source: SourceSettings }): ReactNode {
  const facts = {
    Health: source.health && <StateBadge state={source.health} />,
    'Last new item': source.lastNewItemAt ? <Time value={source.lastNewItemAt} relative /> : 'None yet',
    'Next run': source.nextRunAt ? <Time value={source.nextRunAt} relative /> : 'None',
    'Schedule (UTC)': source.schedule,
    Readers: source.public ? 'Everybody' : 'Staff',
    Proxy: source.proxy?.name ?? 'None',
  };
  return (
    <Card>
      <SimpleGrid component="dl" cols={{ base: 2, sm: 3, lg: 6 }} m={0}>
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <Text component="dt" size="xs" c="dimmed" mb={2}>
              {name}
            </Text>
            <Text component="dd" size="sm" fw={500}>
              {value}
            </Text>
          </div>
        ))}
      </SimpleGrid>
    </Card>
  );
}

function Runs({ runs }: { runs: Run[] }): ReactNode {
  if (runs.length === 0) {
    return (
      <Empty icon={History} title="It has not run yet">
        Run it now, or wait for its schedule.
      </Empty>
    );
  }
  return (
    <RecordTable
      label="Runs"
      rows={runs}
      columns={{
        Started: (run) => <Named name={<Time value={run.startedAt} />} error={run.error} />,
        Result: (run) => <StateBadge state={run.status} />,
        Took: (run) => `${formatNumber((Date.parse(run.finishedAt) - Date.parse(run.startedAt)) / 1000)} s`,
        Found: (run) => run.found,
        New: (run) => run.stored,
        Updated: (run) => run.updated,
        Duplicate: (run) => run.duplicate,
        Rejected: (run) => run.rejected,
      }}
      actions={(run) =>
        run.skipped.length > 0 && (
          <Button variant="subtle" size="compact-xs" onClick={() => showSkipped(run)}>
            Skipped items
          </Button>
        )
      }
    />
  );
}

export function SourceScreen(): ReactNode {
  const { id = '' } = useParams();
  const navigate = useNavigate();
  const query = useQuery(SourceWithRuns, { id }, { refresh: 'live', pollMs: 15_000 });
  return (
    <Loaded query={query}>
      {({ source }) =>
        source ? (
          <>
            <PageHeader
              title={source.name}
              description={`${source.adapter} · ${source.url}`}
              back={{ to: '/admin/sources', label: 'Sources' }}
            >
              <SourceActions source={source} onDeleted={() => void navigate('/admin/sources')} />
            </PageHeader>
            {source.lastError && (
              <Alert color="red" title="The last run failed" mb="md">
                {source.lastError}
              </Alert>
            )}
            <Facts source={source} />
            <Title order={2} mt="xl" mb="xs">
              Runs
            </Title>
            <Runs runs={source.runs ?? []} />
            <NewestArticles sourceId={id} />
          </>
        ) : (
          <NotFound what="source" />
        )
      }
    </Loaded>
  );
}
