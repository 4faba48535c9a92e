import { Button, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useMutation, useQuery } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { Loaded } from '../shared/states.js';
import { useSignInPath } from '../shared/use-sign-in-path.js';
import { PaymentMethods, PlaceOrder } from './orders.generated.js';

const WORDING = { CARD: 'by card', INVOICE: 'by invoice' };

interface Props {
  articleId?: string;
  periodicalId?: string;
  /** Null for a copy of a priced article; the order then shows the original's price. */
  price: { formatted: string } | null;
}

/** A button for each way to pay. Both end at the list of orders. */
export function Buy({ price, ...item }: Props): ReactNode {
  const user = useUser();
  const navigate = useNavigate();
  const signInPath = useSignInPath();
  const methods = useQuery(PaymentMethods, {}, { enabled: user !== null, refresh: 'never' });
  const order = useMutation(PlaceOrder, {
    refresh: false,
    onSuccess({ placeOrder: { checkoutUrl } }) {
      if (checkoutUrl) location.assign(checkoutUrl);
      else void navigate('/orders');
    },
  });
  const amount = price?.formatted ?? '';

  if (!user) {
    return (
      <Group justify="center">
        <Button component={Link} to={signInPath}>
          Sign in to buy {amount && `for ${amount}`}
        </Button>
      </Group>
    );
  }
  return (
    <Loaded query={methods}>
      {({ paymentMethods }) => (
        <Group gap="xs" justify="center">
          {paymentMethods.map((method, position) => (
            <Button
              key={method}
              variant={position === 0 ? 'filled' : 'default'}
              disabled={order.isPending}
              loading={order.isPending && order.variables.input.method === method}
              onClick={() =>
                order.mutate({ input: { ...item, method, returnUrl: `${location.origin}/orders` } })
              }
            >
              Pay {amount} {WORDING[method]}
            </Button>
          ))}
        </Group>
      )}
    </Loaded>
  );
}
