import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Send } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages } from '../api/hooks.js';
import { EnumFilter } from '../shared/enum-select.js';
import { countOf, labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { Deliveries, ReplayDelivery, ReplayFailedDeliveries } from './webhooks.generated.js';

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
  const replayAll = useMutation(ReplayFailedDeliveries, {
    onSuccess({ replayFailedDeliveries: count }) {
      notifications.show({
        message: `${countOf(count, 'delivery', 'deliveries')} will be tried now.`,
        role: 'status',
      });
    },
  });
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
        {status === 'FAILED' && Boolean(pages.data?.totalCount) && (
          <Button loading={replayAll.isPending} onClick={() => replayAll.mutate({ kind })}>
            Try all now
          </Button>
        )}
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
              Delivery: ({ subject, recipient, fault }) => (
                <Named name={subject} detail={recipient} error={fault} />
              ),
              Kind: (delivery) => labelOf(delivery.kind),
              Status: (delivery) => (
                <StateBadge
                  state={delivery.status === 'PENDING' && delivery.fault ? 'FAILING' : delivery.status}
                />
              ),
              Tries: ({ attempts }) => attempts.length,
              Queued: ({ createdAt }) => <Time value={createdAt} relative />,
              'Next try': ({ nextAttemptAt }) => nextAttemptAt && <Time value={nextAttemptAt} relative />,
            }}
            actions={(delivery) => (
              <Button
                variant="default"
                size="xs"
                loading={replay.isPending && replay.variables.id === delivery.id}
                onClick={() => replay.mutate({ id: delivery.id })}
              >
                {delivery.status === 'PENDING' ? 'Try now' : 'Send again'}
              </Button>
            )}
          />
        )}
      </Paged>
    </>
  );
}
