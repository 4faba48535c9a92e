import { Checkbox, MultiSelect, NumberInput, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { useMutation, useQuery } from '../../api/hooks.js';
import { changedFields } from '../../shared/changed-fields.js';
import { closeDialog, DialogFrame } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { Empty, Loaded } from '../../shared/states.js';
import { useCategoryChoices } from '../parts/choices.js';
import { Panel, Row } from '../parts/panel.js';
import {
  Distribute,
  DistributionPreview,
  SetAuthorProfile,
  SetDistributionRules,
  type BoardAuthor,
  type DistributionRules,
} from './board.generated.js';

export function DistributionForm(): ReactNode {
  const query = useQuery(DistributionPreview, {}, { refresh: 'live' });
  const previewed = query.data?.distributionPreview.map(({ digest, author }) => ({
    digestId: digest.id,
    authorId: author.id,
  }));
  const apply = useMutation(Distribute, {
    onSuccess({ distributeDigests }) {
      closeDialog();
      notifications.show({
        message: `${countOf(distributeDigests.length, 'digest')} offered.`,
        role: 'status',
      });
    },
  });
  return (
    <DialogFrame
      action="Apply"
      isPending={apply.isPending}
      isDisabled={!query.data?.distributionPreview.length}
      onSubmit={() => apply.mutate({ previewed })}
    >
      <Loaded query={query}>
        {({ distributionPreview: offers }) =>
          offers.length === 0 ? (
            <Empty title="Nothing can be handed out">
              Either no digest waits, or no author with room covers its subject.
            </Empty>
          ) : (
            <>
              <Text size="sm" c="dimmed">
                {countOf(offers.length, 'digest')} would be offered. No author is told until you apply it.
              </Text>
              <Panel>
                {offers.map(({ digest, author, reason }) => (
                  <Row key={digest.id} title={`${digest.title} → ${author.name}`} facts={reason} />
                ))}
              </Panel>
            </>
          )
        }
      </Loaded>
    </DialogFrame>
  );
}

export function RulesForm({ rules }: { rules: DistributionRules['distributionSettings'] }): ReactNode {
  const [automatic, setAutomatic] = useState(rules.automatic);
  const [days, setDays] = useState<string | number>(rules.daysToComplete);
  const save = useMutation(SetDistributionRules, {
    success: 'The settings are saved.',
    onSuccess: closeDialog,
  });
  return (
    <DialogFrame
      action="Save"
      isPending={save.isPending}
      onSubmit={() =>
        save.mutate({ input: changedFields(rules, { automatic, daysToComplete: Number(days) }) })
      }
    >
      <Checkbox
        label="Distribute automatically"
        description="As digests appear and authors have room."
        checked={automatic}
        onChange={(event) => setAutomatic(event.target.checked)}
      />
      <NumberInput
        label="Days to complete an assignment"
        required
        hideControls
        min={1}
        max={365}
        allowDecimal={false}
        value={days}
        onChange={setDays}
      />
    </DialogFrame>
  );
}

export function ProfileForm({ author }: { author: BoardAuthor }): ReactNode {
  const categories = useCategoryChoices();
  const [capacity, setCapacity] = useState<string | number>(author.capacity);
  const before = { capacity: author.capacity, categoryIds: author.categories.map(({ id }) => id) };
  const [categoryIds, setCategoryIds] = useState(before.categoryIds);
  const save = useMutation(SetAuthorProfile, { onSuccess: closeDialog });
  return (
    <DialogFrame
      action="Save"
      isPending={save.isPending}
      onSubmit={() =>
        save.mutate({
          authorId: author.user.id,
          input: changedFields(before, { capacity: Number(capacity), categoryIds }),
        })
      }
    >
      <NumberInput
        label="Capacity"
        description="Open assignments at a time; 0 stops new work."
        required
        data-autofocus
        hideControls
        min={0}
        max={100}
        allowDecimal={false}
        value={capacity}
        onChange={setCapacity}
      />
      <MultiSelect
        label="Subjects"
        description="With none, they take any."
        searchable
        data={categories}
        value={categoryIds}
        onChange={setCategoryIds}
      />
    </DialogFrame>
  );
}
