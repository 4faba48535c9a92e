import { Badge, Button, Text } from '@mantine/core';
import { Receipt } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages } from '../../api/hooks.js';
import { confirmAction } from '../../shared/confirm.js';
import { formatMoney } from '../../shared/format.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { FOLLOWING } from '../parts/following.js';
import { Row } from '../parts/panel.js';
import { CancelInvoice, MarkPaid, OrdersByStatus } from './queue.generated.js';
import { StatusList, useStatus } from './status-list.js';

const VIEWS = { PENDING: 'Unpaid', PAID: 'Paid', CANCELLED: 'Cancelled' };

export function InvoiceButtons({ id, name }: { id: string; name: string }): ReactNode {
  const markPaid = useMutation(MarkPaid, { success: 'The order is paid and delivered.' });
  const cancel = useMutation(CancelInvoice, { success: 'The order is cancelled.' });
  const askIfPaid = (): void =>
    confirmAction({
      title: 'Has the money arrived?',
      message: `“${name}” is delivered at once. This cannot be undone.`,
      action: 'It is paid',
      onConfirm: () => markPaid.mutate({ id }),
    });
  const askToCancel = (): void =>
    confirmAction({
      title: 'Cancel the order?',
      message: `“${name}” can no longer be paid.`,
      action: 'Cancel the order',
      isDestructive: true,
      onConfirm: () => cancel.mutate({ id }),
    });
  return (
    <>
      <Button size="xs" variant="light" loading={markPaid.isPending} onClick={askIfPaid}>
        Mark paid
      </Button>
      <Button size="xs" variant="default" loading={cancel.isPending} onClick={askToCancel}>
        Cancel
      </Button>
    </>
  );
}

function OrderRow({ order }: { order: OrdersByStatus['orders']['nodes'][number] }): ReactNode {
  const isInvoice = order.method === 'INVOICE';
  const title = isInvoice ? `${order.reference}: ${order.title}` : order.title;
  return (
    <Row
      title={title}
      facts={
        <>
          {order.buyer?.name ?? 'A former reader'} · ordered <Time value={order.createdAt} relative />
        </>
      }
    >
      <Text size="sm" fw={600} mr="xs">
        {formatMoney(order.price)}
      </Text>
      {!isInvoice && <Badge color="gray">By card</Badge>}
      {isInvoice && order.status === 'PENDING' && <InvoiceButtons id={order.id} name={title} />}
    </Row>
  );
}

export function InvoicesScreen(): ReactNode {
  const status = useStatus(VIEWS);
  const pages = usePages(OrdersByStatus, { status }, (data) => data.orders, FOLLOWING);
  const empty = (
    <Empty icon={Receipt} title={`No ${VIEWS[status].toLowerCase()} orders`}>
      Readers order the articles and issues that have a price.
    </Empty>
  );
  return (
    <StatusList
      title="Invoices"
      description="Mark an invoice paid when the money arrives. Card payments settle by themselves"
      views={VIEWS}
      pages={pages}
      empty={empty}
    >
      {(order) => <OrderRow key={order.id} order={order} />}
    </StatusList>
  );
}
