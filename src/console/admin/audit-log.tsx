import { Button, Code } from '@mantine/core';
import { ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../api/hooks.js';
import { openDialog } from '../shared/dialog-form.js';
import { EnumFilter } from '../shared/enum-select.js';
import { FilterInput } from '../shared/filter-input.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { AuditLog, type AuditListed } from './audit-log.generated.js';

const OUTCOMES = ['DONE', 'REFUSED', 'FAILED', 'STARTED'] as const;
const CHANNELS = ['API', 'CLI', 'SCHEDULE'] as const;
const NAMELESS_ACTORS = { API: 'A visitor', CLI: 'The command line', SCHEDULE: 'The schedule' };

function actorOf({ user, userId, apiKeyId, channel }: AuditListed): string {
  if (userId) return user?.name ?? `Deleted account ${userId}`;
  return apiKeyId ? `API key ${apiKeyId}` : NAMELESS_ACTORS[channel];
}

function showDetails({ action, details }: AuditListed): void {
  openDialog(
    action,
    <Code block style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
      {JSON.stringify(details, null, 2)}
    </Code>,
  );
}

export function AuditLogScreen(): ReactNode {
  const [filters, setFilters] = useFilters('action', 'outcome', 'channel', 'user');
  const filter = {
    action: filters.action,
    userId: filters.user,
    outcome: oneOf(filters.outcome, OUTCOMES),
    channel: oneOf(filters.channel, CHANNELS),
  };
  const pages = usePages(AuditLog, { filter }, (data) => data.auditLog, {
    keepPrevious: true,
    pollMs: 10_000,
  });
  return (
    <>
      <PageHeader title="Audit log" description="Who did what, newest first.">
        {filter.userId && (
          <Button variant="light" onClick={() => setFilters({ user: null })}>
            Show everybody
          </Button>
        )}
        <FilterInput
          label="Find an action"
          value={filter.action}
          onChange={(action) => setFilters({ action })}
        />
        <EnumFilter
          label="Outcome"
          values={OUTCOMES}
          value={filter.outcome}
          onChange={(outcome) => setFilters({ outcome })}
        />
        <EnumFilter
          label="Channel"
          values={CHANNELS}
          value={filter.channel}
          onChange={(channel) => setFilters({ channel })}
        />
      </PageHeader>
      <Paged
        pages={pages}
        empty={
          <Empty icon={ScrollText} title="No entry matches">
            Every change is recorded here.
          </Empty>
        }
      >
        {({ nodes }) => (
          <RecordTable
            label="Audit log"
            rows={nodes}
            columns={{
              Action: ({ action }) => <Named name={action} />,
              'On id': ({ subjectId }) => subjectId,
              By: actorOf,
              Outcome: ({ outcome }) => <StateBadge state={outcome} />,
              When: ({ createdAt }) => <Time value={createdAt} />,
            }}
            actions={(entry) => (
              <Button variant="subtle" size="compact-xs" onClick={() => showDetails(entry)}>
                Details
              </Button>
            )}
          />
        )}
      </Paged>
    </>
  );
}
