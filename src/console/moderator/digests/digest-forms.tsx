import { Alert, Group, NumberInput, Select, Text, Textarea, TextInput } from '@mantine/core';
import { useMemo, useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { request } from '../../api/client.js';
import { useAction, useMutation, useQuery } from '../../api/hooks.js';
import { changedFields } from '../../shared/changed-fields.js';
import { closeDialog, DialogFrame, openDialog } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { daysAgo, PERIODS, useCategoryChoices, useDigestChoices } from '../parts/choices.js';
import {
  Annotate,
  CreateDigest,
  DigestArticleIds,
  DigestDetail,
  UpdateDigest,
  type DeskDigest,
} from './digests.generated.js';

function TitleInput({ value, onChange }: { value: string; onChange(title: string): void }): ReactNode {
  return (
    <TextInput
      label="Title"
      required
      data-autofocus
      maxLength={300}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

/** Starts from the digest as it is now, since somebody else may have added to it. */
export async function changeEntries(id: string, change: (articleIds: string[]) => string[]): Promise<void> {
  const { digest } = await request(DigestArticleIds, { id });
  const articleIds = change(digest?.entries.map(({ article }) => article.id) ?? []);
  await request(UpdateDigest, { id, input: { articleIds } });
}

function AddForm({ articleIds, onAdded }: { articleIds: string[]; onAdded(): void }): ReactNode {
  const digests = useDigestChoices();
  const [title, setTitle] = useState('');
  const [digestId, setDigestId] = useState<string | null>(null);
  const add = useAction<unknown>(
    () =>
      digestId
        ? changeEntries(digestId, (held) => [...new Set([...held, ...articleIds])])
        : request(CreateDigest, { input: { title, articleIds } }),
    {
      success: 'Added to the digest.',
      onSuccess() {
        closeDialog();
        onAdded();
      },
    },
  );
  return (
    <DialogFrame
      action={digestId ? 'Add' : 'Make the digest'}
      isPending={add.isPending}
      onSubmit={() => add.mutate()}
    >
      <Select
        label="Digest"
        placeholder="A new digest"
        searchable
        data={digests}
        value={digestId}
        onChange={setDigestId}
      />
      {!digestId && <TitleInput value={title} onChange={setTitle} />}
    </DialogFrame>
  );
}

export function addToDigest(articleIds: string[], onAdded: () => void): void {
  openDialog(
    `Add ${countOf(articleIds.length, 'story', 'stories')} to a digest`,
    <AddForm articleIds={articleIds} onAdded={onAdded} />,
  );
}

export function NewDigestForm(): ReactNode {
  const navigate = useNavigate();
  const categories = useCategoryChoices();
  const [title, setTitle] = useState('');
  const [categoryId, setCategoryId] = useState<string | null>(null);
  const [days, setDays] = useState<string | null>('7');
  const [limit, setLimit] = useState<string | number>(20);
  const create = useMutation(CreateDigest, {
    onSuccess({ createDigest }) {
      closeDialog();
      void navigate(`/newsroom/digests/${createDigest.id}`);
    },
  });
  // A second try must be the same request, or it would make a second digest.
  const from = useMemo(() => days && daysAgo(Number(days)), [days]);
  function submit(): void {
    create.mutate({ input: { title, filter: { categoryId, from }, limit: Number(limit) } });
  }
  return (
    <DialogFrame action="Make the digest" isPending={create.isPending} onSubmit={submit}>
      <Text size="sm" c="dimmed">
        It takes the latest report of each story. To choose by hand, pick stories in the inbox.
      </Text>
      <TitleInput value={title} onChange={setTitle} />
      <Select
        label="Subject"
        placeholder="Any category"
        searchable
        data={categories}
        value={categoryId}
        onChange={setCategoryId}
      />
      <Group grow>
        <Select label="Period" placeholder="Any time" data={PERIODS} value={days} onChange={setDays} />
        <NumberInput
          label="Stories, at most"
          required
          hideControls
          min={1}
          max={1000}
          allowDecimal={false}
          value={limit}
          onChange={setLimit}
        />
      </Group>
    </DialogFrame>
  );
}

export function EditDigestForm({ digest }: { digest: DeskDigest }): ReactNode {
  const categories = useCategoryChoices();
  const before = { title: digest.title, categoryId: digest.category?.id ?? null };
  const [title, setTitle] = useState(before.title);
  const [categoryId, setCategoryId] = useState(before.categoryId);
  const update = useMutation(UpdateDigest, { onSuccess: closeDialog });
  return (
    <DialogFrame
      action="Save"
      isPending={update.isPending}
      onSubmit={() => update.mutate({ id: digest.id, input: changedFields(before, { title, categoryId }) })}
    >
      <TitleInput value={title} onChange={setTitle} />
      <Select
        label="Subject"
        description="Distribution looks for an author who covers it."
        placeholder="That of its articles"
        searchable
        data={categories}
        value={categoryId}
        onChange={setCategoryId}
      />
    </DialogFrame>
  );
}

export function AnnotationForm({
  text,
  version,
  ...entry
}: {
  digestId: string;
  articleId: string;
  text: string;
  version: number;
}): ReactNode {
  const [annotation, setAnnotation] = useState(text);
  const save = useMutation(Annotate, { onSuccess: closeDialog });
  const entries = useQuery(DigestDetail, { id: entry.digestId }).data?.digest?.entries;
  const stored = entries?.find(({ article }) => article.id === entry.articleId);
  // A colleague's words are shown once saving has been refused, and only then can they be replaced.
  const theirs = save.isError && stored?.version !== version ? stored : undefined;
  return (
    <DialogFrame
      action={theirs ? 'Replace theirs' : 'Save'}
      isPending={save.isPending}
      onSubmit={() => save.mutate({ ...entry, annotation, version: theirs?.version ?? version })}
    >
      {theirs && (
        <Alert color="orange" title="A colleague has saved this meanwhile">
          {theirs.annotation}
        </Alert>
      )}
      <Textarea
        label="Annotation"
        description="Leave it empty for the automatic one."
        data-autofocus
        rows={7}
        maxLength={2000}
        value={annotation}
        onChange={(event) => setAnnotation(event.target.value)}
      />
    </DialogFrame>
  );
}
