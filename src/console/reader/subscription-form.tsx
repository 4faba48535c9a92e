import { Button, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Mail } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { request } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { changedFields } from '../shared/changed-fields.js';
import { closeDialog, openDialog } from '../shared/dialog-form.js';
import { describeRepetition, OWN_TIME_ZONE, TimeOfWeek, weekdayName } from '../shared/time-of-week.js';
import { useSignInPath } from '../shared/use-sign-in-path.js';
import { CategorySelect } from './category-select.js';
import {
  Subscribe,
  UpdateSubscription,
  type InterestInput,
  type OwnSubscription,
  type SubscribeVariables,
} from './subscriptions.generated.js';

const FREQUENCIES = [
  { value: 'AT_ONCE', label: 'As articles arrive' },
  { value: 'DAILY', label: 'Every day' },
  { value: 'WEEKLY', label: 'Every week' },
];

export function describeSchedule({ frequency, weekday, hour, timeZone }: OwnSubscription): string {
  if (frequency === 'AT_ONCE') return 'As articles arrive';
  return describeRepetition(frequency === 'DAILY' ? 'day' : weekdayName(weekday), hour, timeZone);
}

/** A new subscription starts from an interest. One that exists keeps what it follows. */
type Props = { interest: InterestInput; existing?: never } | { existing: OwnSubscription; interest?: never };

function SubscriptionForm({ interest, existing }: Props): ReactNode {
  const form = useForm({
    initialValues: {
      query: interest?.query ?? '',
      categoryId: interest?.categoryId ?? null,
      name: existing?.name ?? '',
      frequency: existing?.frequency ?? 'DAILY',
      weekday: String(existing?.weekday ?? 1),
      hour: String(existing?.hour ?? 7),
      timeZone: existing?.timeZone ?? OWN_TIME_ZONE,
    },
  });

  function inputOf({
    name,
    frequency,
    weekday,
    hour,
    timeZone,
  }: typeof form.values): Omit<SubscribeVariables['input'], 'interest'> {
    return {
      name: name.trim() || undefined,
      frequency,
      weekday: Number(weekday),
      hour: Number(hour),
      timeZone,
    };
  }
  function save(values: typeof form.values): Promise<unknown> {
    const { query, categoryId } = values;
    const input = inputOf(values);
    if (existing) {
      const changes = changedFields(inputOf(form.getInitialValues()), input);
      return request(UpdateSubscription, { id: existing.id, input: changes });
    }
    return request(Subscribe, {
      input: { ...input, interest: { ...interest, categoryId, query: query.trim() || undefined } },
    });
  }
  const saving = useAction(save, {
    success: existing ? 'The subscription is saved.' : 'You are subscribed.',
    onSuccess: closeDialog,
  });

  const { frequency } = form.values;
  const { sourceId, entityId, language, tonality, origin } = interest ?? {};
  return (
    <form onSubmit={form.onSubmit((values) => saving.mutate(values))}>
      <Stack gap="sm">
        {interest && !interest.topicId && (
          <>
            <TextInput label="With the words" placeholder="Any words" {...form.getInputProps('query')} />
            <CategorySelect label="In the category" {...form.getInputProps('categoryId')} />
          </>
        )}
        {(sourceId ?? entityId ?? language ?? tonality ?? origin) && (
          <Text size="sm" c="dimmed">
            The other filters that you chose apply too, except the year.
          </Text>
        )}
        <TextInput
          label="Subject of the mail"
          placeholder="What it follows"
          {...form.getInputProps('name')}
        />
        <NativeSelect label="How often" data={FREQUENCIES} {...form.getInputProps('frequency')} />
        {frequency !== 'AT_ONCE' && (
          <TimeOfWeek
            weekday={frequency === 'WEEKLY' ? form.getInputProps('weekday') : undefined}
            hour={form.getInputProps('hour')}
            timeZone={form.getInputProps('timeZone')}
          />
        )}
        <Button type="submit" mt="xs" loading={saving.isPending}>
          {existing ? 'Save' : 'Subscribe'}
        </Button>
      </Stack>
    </form>
  );
}

export function openSubscriptionForm(props: Props): void {
  const title = props.existing ? 'Change the subscription' : 'Get new articles by e-mail';
  openDialog(title, <SubscriptionForm {...props} />);
}

export function SubscribeButton({ interest }: { interest: InterestInput }): ReactNode {
  const user = useUser();
  const signInPath = useSignInPath();
  const look = { variant: 'default', leftSection: <Mail size={16} />, children: 'Follow by e-mail' };
  if (!user) return <Button component={Link} to={signInPath} {...look} />;
  return <Button onClick={() => openSubscriptionForm({ interest })} {...look} />;
}
