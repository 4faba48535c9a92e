import { Badge, Button, Text } from '@mantine/core';
import { Receipt } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages } from '../../api/hooks.js';
import { confirmAction } from '../../shared/confirm.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { FOLLOWING } from '../parts/following.js';
import { Row } from '../parts/panel.js';
import { InstructionsButton } from './instructions.js';
import { CancelInvoice, MarkPaid, MarkRefunded, OrdersByStatus } from './queue.generated.js';
import { StatusList, useStatus } from './status-list.js';

const VIEWS = {
  PENDING: 'Unpaid',
  PAID: 'Paid',
  CANCELLED: 'Cancelled',
  REFUNDED: 'Refunded',
  DISPUTED: 'Disputed',
};

interface Props {
  id: string;
  name: string;
}

function MarkPaidButton({ id, name }: Props): ReactNode {
  const markPaid = useMutation(MarkPaid, { success: 'The order is paid and delivered.' });
  const askIfPaid = (): void =>
    confirmAction({
      title: 'Has the money arrived?',
      message: `“${name}” is delivered at once, also by e-mail.`,
      action: 'It is paid',
      onConfirm: () => markPaid.mutate({ id }),
    });
  return (
    <Button size="xs" variant="light" loading={markPaid.isPending} onClick={askIfPaid}>
      Mark paid
    </Button>
  );
}

function MarkRefundedButton({ id, name }: Props): ReactNode {
  const markRefunded = useMutation(MarkRefunded, { success: 'The order is refunded.' });
  const askIfRefunded = (): void =>
    confirmAction({
      title: 'Has the money been given back?',
      message: `This sends no money. The buyer loses “${name}”, which cannot be undone.`,
      action: 'It is refunded',
      isDestructive: true,
      onConfirm: () => markRefunded.mutate({ id }),
    });
  return (
    <Button size="xs" variant="default" loading={markRefunded.isPending} onClick={askIfRefunded}>
      Mark refunded
    </Button>
  );
}

export function InvoiceButtons({ id, name, isByCard }: Props & { isByCard?: boolean }): ReactNode {
  const cancel = useMutation(CancelInvoice, { success: 'The order is cancelled.' });
  const askToCancel = (): void =>
    confirmAction({
      title: 'Cancel the order?',
      message: `“${name}” no longer waits for payment.`,
      action: 'Cancel the order',
      isDestructive: true,
      onConfirm: () => cancel.mutate({ id }),
    });
  return (
    <>
      {!isByCard && <InstructionsButton id={id} name={name} />}
      <MarkPaidButton id={id} name={name} />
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
        {order.price.formatted}
      </Text>
      {order.awaitsInstructions && <Badge color="yellow">Not told how to pay</Badge>}
      {!isInvoice && <Badge color="gray">By card</Badge>}
      {order.status === 'PENDING' && <InvoiceButtons id={order.id} name={title} isByCard={!isInvoice} />}
      {order.status === 'CANCELLED' && isInvoice && <MarkPaidButton id={order.id} name={title} />}
      {order.status === 'PAID' && <MarkRefundedButton id={order.id} name={title} />}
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
      description="Mark an invoice paid when the money arrives. Card orders follow Stripe, which is asked when you mark one"
      views={VIEWS}
      pages={pages}
      empty={empty}
    >
      {(order) => <OrderRow key={order.id} order={order} />}
    </StatusList>
  );
}
