import { Checkbox, Group, Progress, Select, Text, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useMutation } from '../../api/hooks.js';
import { closeDialog, DialogFrame } from '../../shared/dialog-form.js';
import { OWN_TIME_ZONE } from '../../shared/time-of-week.js';
import { PERIODS, useCategoryChoices, useDigestChoices } from '../parts/choices.js';
import { usePriceFields } from '../parts/price.js';
import { CreateIssue } from './issues.generated.js';

export function IssueForm({ digest }: { digest?: { id: string; version: number } }): ReactNode {
  const navigate = useNavigate();
  const digests = useDigestChoices();
  const categories = useCategoryChoices();
  const [title, setTitle] = useState('');
  const [digestId, setDigestId] = useState(digest?.id ?? null);
  const [days, setDays] = useState<string | null>('1');
  const [categoryId, setCategoryId] = useState<string | null>(null);
  const [isPublic, setPublic] = useState(false);
  const pricing = usePriceFields('issue', { price: null });
  const create = useMutation(CreateIssue, { success: 'The issue is ready.' });
  function submit(): void {
    const content = digestId
      ? { digestId, digestVersion: isPublic ? digest?.version : null }
      : { days: Number(days), filter: { categoryId } };
    // Given here, this is dropped if the person has closed the dialog and gone on to other work.
    const onSuccess = (): void => {
      closeDialog();
      void navigate('/newsroom/issues');
    };
    create.mutate(
      {
        input: {
          ...content,
          price: isPublic ? pricing.price : null,
          title: title.trim() || null,
          public: isPublic,
          timeZone: OWN_TIME_ZONE,
        },
      },
      { onSuccess },
    );
  }

  return (
    <DialogFrame action="Make the issue" isPending={create.isPending} onSubmit={submit}>
      <TextInput
        label="Masthead"
        placeholder={digestId ? 'The digest’s title' : 'The Gleaner'}
        data-autofocus
        value={title}
        onChange={(event) => setTitle(event.target.value)}
      />
      {!digest && (
        <Select
          label="From a digest"
          placeholder="None: take what has arrived"
          searchable
          data={digests}
          value={digestId}
          onChange={setDigestId}
        />
      )}
      {!digestId && (
        <Group grow>
          <Select label="Arrived in" allowDeselect={false} data={PERIODS} value={days} onChange={setDays} />
          <Select
            label="Category"
            placeholder="Any"
            searchable
            data={categories}
            value={categoryId}
            onChange={setCategoryId}
          />
        </Group>
      )}
      <Checkbox
        label="Offer it to readers"
        description="They get only public articles. A private one gives way to a public report of its story."
        checked={isPublic}
        onChange={(event) => setPublic(event.target.checked)}
      />
      {isPublic && pricing.fields}
      {create.isPending && (
        <div role="status">
          <Progress value={100} animated aria-label="Making the issue" />
          <Text size="xs" c="dimmed" mt={4}>
            Fetching its images, which may take a minute.
          </Text>
        </div>
      )}
    </DialogFrame>
  );
}
