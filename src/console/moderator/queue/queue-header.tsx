import { Badge, Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'react-router';
import { useQuery } from '../../api/hooks.js';
import { formatNumber } from '../../shared/format.js';
import { PageHeader } from '../../shared/page-header.js';
import { FOLLOWING } from '../parts/following.js';
import { QueueCounts, type QueueKind } from './queue.generated.js';

const TABS: { path: string; label: string; kind?: QueueKind }[] = [
  { path: '/newsroom/queue', label: 'Everything' },
  { path: '/newsroom/queue/comments', label: 'Comments', kind: 'HELD_COMMENT' },
  { path: '/newsroom/queue/invoices', label: 'Invoices', kind: 'UNPAID_INVOICE' },
  { path: '/newsroom/queue/categories', label: 'Categories', kind: 'DOUBTFUL_CATEGORY' },
];

/** How many items of a kind wait, or of all kinds. */
export function useQueueCount(): (kind?: QueueKind) => number {
  const counts = useQuery(QueueCounts, {}, FOLLOWING).data?.moderationCounts ?? [];
  return (kind) => counts.reduce((sum, each) => (!kind || each.kind === kind ? sum + each.count : sum), 0);
}

export function QueueHeader({
  title,
  description,
  children,
}: {
  title: string;
  description: string;
  children?: ReactNode;
}): ReactNode {
  const { pathname } = useLocation();
  const count = useQueueCount();
  return (
    <>
      <PageHeader title={title} description={description} />
      <Group justify="space-between" gap="xs" mb="md">
        <Group component="nav" aria-label="Queue" gap={4}>
          {TABS.map(({ path, label, kind }) => (
            <Button
              key={path}
              component={Link}
              to={path}
              size="xs"
              variant={path === pathname ? 'light' : 'subtle'}
              color={path === pathname ? undefined : 'gray'}
              aria-current={path === pathname && 'page'}
              rightSection={
                count(kind) > 0 && (
                  <Badge component="span" size="sm" variant="default">
                    {formatNumber(count(kind))}
                  </Badge>
                )
              }
            >
              {label}
            </Button>
          ))}
        </Group>
        {children}
      </Group>
    </>
  );
}
