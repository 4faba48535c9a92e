import { Badge, Box, Button, Text } from '@mantine/core';
import { Receipt } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMutation, usePages } from '../api/hooks.js';
import { confirmAction } from '../shared/confirm.js';
import { labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { IssueDownloads } from './issue-downloads.js';
import { ItemCard } from './item-card.js';
import { CancelOwnOrder, OwnOrders } from './orders.generated.js';

// A card payment is confirmed to the server a moment after the buyer is back here.
const POLL_MS = 5000;

const BADGES = {
  PENDING: <Badge color="yellow">Waiting for payment</Badge>,
  PAID: <Badge color="green">Paid</Badge>,
  CANCELLED: <Badge color="gray">Cancelled</Badge>,
  REFUNDED: <Badge color="gray">Refunded</Badge>,
  DISPUTED: <Badge color="red">Disputed</Badge>,
};

function OrderCard({ order }: { order: OwnOrders['myOrders']['nodes'][number] }): ReactNode {
  const { id, status, method, article, keptCopy, periodical, checkoutUrl, paymentInstructions } = order;
  const cancellation = useMutation(CancelOwnOrder);

  function askToCancel(): void {
    confirmAction({
      title: 'Cancel this order?',
      message: 'If you have already sent the money, keep the order until it arrives.',
      action: 'Give up the order',
      isDestructive: true,
      onConfirm: () => cancellation.mutate({ id }),
    });
  }

  const details = (
    <>
      {order.price.formatted} · {labelOf(method)} {method === 'INVOICE' && order.reference} ·{' '}
      <Time value={order.createdAt} />
      {paymentInstructions && (
        <Text size="sm" mt="xs" c="var(--mantine-color-text)" style={{ whiteSpace: 'pre-line' }}>
          {paymentInstructions}
        </Text>
      )}
    </>
  );
  return (
    <ItemCard title={order.title} badge={BADGES[status]} details={details}>
      {status === 'PENDING' && checkoutUrl && (
        <Button component="a" href={checkoutUrl}>
          Pay now
        </Button>
      )}
      {status === 'PENDING' && (
        <Button variant="default" loading={cancellation.isPending} onClick={askToCancel}>
          Cancel
        </Button>
      )}
      {status === 'PAID' && (article ?? keptCopy) && (
        <Button component={Link} to={`/read/${order.articleId}`} variant="default">
          Read
        </Button>
      )}
      {status === 'PAID' && periodical && <IssueDownloads issue={periodical} />}
    </ItemCard>
  );
}

export function OrdersScreen(): ReactNode {
  const pages = usePages(OwnOrders, {}, (data) => data.myOrders, { pollMs: POLL_MS });
  const empty = (
    <Empty icon={Receipt} title="No orders yet">
      Articles and issues that you buy are kept here.
    </Empty>
  );
  return (
    <Box maw={820} mx="auto">
      <PageHeader title="Your orders" description="What you buy opens as soon as the payment arrives." />
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => nodes.map((order) => <OrderCard key={order.id} order={order} />)}
      </Paged>
    </Box>
  );
}
