import { Badge, Box, Button, Switch, Text } from '@mantine/core';
import { Mail, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '../api/hooks.js';
import { confirmAction } from '../shared/confirm.js';
import { PageHeader } from '../shared/page-header.js';
import { Empty, Loaded } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { ItemCard } from './item-card.js';
import { describeSchedule, openSubscriptionForm } from './subscription-form.js';
import {
  DeleteSubscription,
  OwnSubscriptions,
  SetReceivesDigests,
  UpdateSubscription,
  type OwnSubscription,
} from './subscriptions.generated.js';

function SubscriptionCard({ subscription }: { subscription: OwnSubscription }): ReactNode {
  const { id, name, paused, nextMailAt, fault } = subscription;
  const update = useMutation(UpdateSubscription);
  const deletion = useMutation(DeleteSubscription);

  function askToDelete(): void {
    confirmAction({
      title: 'Delete this subscription?',
      message: `You will get no more mail of “${name}”.`,
      action: 'Delete the subscription',
      isDestructive: true,
      onConfirm: () => deletion.mutate({ id }),
    });
  }

  const details = (
    <>
      {describeSchedule(subscription)}
      {nextMailAt && !paused && (
        <>
          {' · next '}
          <Time value={nextMailAt} relative />
        </>
      )}
      {fault && (
        <Text span display="block" inherit c="var(--mantine-color-error)">
          Its search cannot run, so it sends nothing. {fault}
        </Text>
      )}
    </>
  );
  return (
    <ItemCard title={name} badge={paused && <Badge color="gray">Paused</Badge>} details={details}>
      <Button
        variant="default"
        size="xs"
        loading={update.isPending}
        onClick={() => update.mutate({ id, input: { paused: !paused } })}
      >
        {paused ? 'Resume' : 'Pause'}
      </Button>
      <Button variant="default" size="xs" onClick={() => openSubscriptionForm({ existing: subscription })}>
        Change
      </Button>
      <Button variant="default" size="xs" loading={deletion.isPending} onClick={askToDelete}>
        Delete
      </Button>
    </ItemCard>
  );
}

function Subscriptions({ mySubscriptions, receivesDigests }: OwnSubscriptions): ReactNode {
  const choice = useMutation(SetReceivesDigests);
  return (
    <>
      {mySubscriptions.length === 0 && (
        <Empty icon={Mail} title="No subscriptions yet">
          Follow a search, a category or a topic, and new articles come to you.
        </Empty>
      )}
      {mySubscriptions.map((subscription) => (
        <SubscriptionCard key={subscription.id} subscription={subscription} />
      ))}
      <Switch
        mt="xl"
        label="Digests from the editors"
        description="Now and then, a selection on the subjects that you follow."
        checked={choice.isPending ? choice.variables.wanted : receivesDigests}
        onChange={(event) => choice.mutate({ wanted: event.currentTarget.checked })}
      />
    </>
  );
}

export function SubscriptionsScreen(): ReactNode {
  const query = useQuery(OwnSubscriptions, {});
  return (
    <Box maw={820} mx="auto">
      <PageHeader title="Subscriptions" description="New articles by e-mail. With no news, no mail is sent.">
        <Button leftSection={<Plus size={16} />} onClick={() => openSubscriptionForm({ interest: {} })}>
          New subscription
        </Button>
      </PageHeader>
      <Loaded query={query}>{(data) => <Subscriptions {...data} />}</Loaded>
    </Box>
  );
}
