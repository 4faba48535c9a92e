import { Button } from '@mantine/core';
import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages } from '../api/hooks.js';
import { EnumFilter } from '../shared/enum-select.js';
import { labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { Deliveries, ReplayDelivery } from './webhooks.generated.js';

const KINDS = ['WEBHOOK', 'NOTICE', 'SUBSCRIPTION', 'DIGEST'] as const;
const STATUSES = ['PENDING', 'SENT', 'SKIPPED', 'FAILED'] as const;

export function DeliveriesScreen(): ReactNode {
  const [filters, setFilters] = useFilters('kind', 'status');
  const kind = oneOf(filters.kind, KINDS);
  const status = oneOf(filters.status, STATUSES);
  const pages = usePages(Deliveries, { kind, status }, (data) => data.deliveries, {
    keepPrevious: true,
    pollMs: 4000,
  });
  const replay = useMutation(ReplayDelivery, { success: 'It will be sent again.' });
  return (
    <>
      <PageHeader title="Deliveries" description="The mail and webhook calls of the last 30 days.">
        <EnumFilter
          label="Kind"
          values={KINDS}
          value={kind}
          onChange={(value) => setFilters({ kind: value })}
        />
        <EnumFilter
          label="Status"
          values={STATUSES}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </PageHeader>
      <Paged
        pages={pages}
        empty={
          <Empty icon={Send} title={kind || status ? 'No delivery matches' : 'Nothing has been sent'}>
            Each mail and call appears here as soon as it is queued.
          </Empty>
        }
      >
        {({ nodes }) => (
          <RecordTable
            label="Deliveries"
            rows={nodes}
            columns={{
              Delivery: ({ subject, recipient, attempts }) => (
                <Named name={subject} detail={recipient} error={attempts.at(-1)?.fault} />
              ),
              Kind: (delivery) => labelOf(delivery.kind),
              Status: (delivery) => <StateBadge state={delivery.status} />,
              Tries: ({ attempts }) => attempts.length,
              Queued: ({ createdAt }) => <Time value={createdAt} relative />,
              'Next try': ({ nextAttemptAt }) => nextAttemptAt && <Time value={nextAttemptAt} relative />,
            }}
            actions={(delivery) =>
              delivery.status !== 'PENDING' && (
                <Button
                  variant="default"
                  size="xs"
                  loading={replay.isPending && replay.variables.id === delivery.id}
                  onClick={() => replay.mutate({ id: delivery.id })}
                >
                  Send again
                </Button>
              )
            }
          />
        )}
      </Paged>
    </>
  );
}
