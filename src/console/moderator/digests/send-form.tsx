import { Checkbox, MultiSelect, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { useMutation, useQuery } from '../../api/hooks.js';
import { closeDialog, DialogFrame } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { useCategoryChoices } from '../parts/choices.js';
import { describeReadersShare } from './digest-facts.js';
import { AudienceCount, SendDigest, type DeskDigest } from './digests.generated.js';

export function SendForm({ digest }: { digest: DeskDigest }): ReactNode {
  const categories = useCategoryChoices();
  const [allSubscribers, setAllSubscribers] = useState(!digest.category);
  const [categoryIds, setCategoryIds] = useState(digest.category ? [digest.category.id] : []);
  const sending = { digestId: digest.id, audience: allSubscribers ? { allSubscribers } : { categoryIds } };
  const isChosen = allSubscribers || categoryIds.length > 0;
  const audience = useQuery(AudienceCount, sending, { enabled: isChosen });
  const count = audience.data?.digestAudienceCount;
  const send = useMutation(SendDigest, {
    onSuccess({ sendDigest }) {
      closeDialog();
      notifications.show({ message: `On its way to ${countOf(sendDigest, 'reader')}.`, role: 'status' });
    },
  });
  function describeAudience(): string {
    if (!isChosen) return 'Choose who gets it.';
    if (count === undefined) return audience.error?.message ?? 'Counting…';
    return `${countOf(count, 'reader')} will get it. Nobody is sent a digest twice.`;
  }

  return (
    <DialogFrame
      action="Send"
      isPending={send.isPending}
      isDisabled={!count}
      onSubmit={() => send.mutate({ ...sending, version: digest.version })}
    >
      <Checkbox
        label="Everybody with a subscription"
        checked={allSubscribers}
        onChange={(event) => setAllSubscribers(event.target.checked)}
      />
      {!allSubscribers && (
        <MultiSelect
          label="Subscribers to these categories"
          searchable
          data={categories}
          value={categoryIds}
          onChange={setCategoryIds}
        />
      )}
      <Text size="sm" role="status">
        {describeAudience()}
      </Text>
      <Text size="sm">{describeReadersShare(digest)}</Text>
    </DialogFrame>
  );
}
