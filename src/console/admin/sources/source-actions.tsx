import { Button, Checkbox, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Play } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { request } from '../../api/client.js';
import { useMutation } from '../../api/hooks.js';
import { DialogForm, openDialog } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { RowMenu } from '../../shared/record-table.js';
import {
  DeleteSource,
  PauseSource,
  ResumeSource,
  RunSource,
  type SourceListed,
} from './sources.generated.js';

function DeleteForm({ id, onDeleted }: { id: string; onDeleted?: () => void }): ReactNode {
  const [deleteArticles, setDeleteArticles] = useState(false);
  return (
    <DialogForm
      action="Delete"
      isDestructive
      save={() => request(DeleteSource, { id, deleteArticles })}
      onSaved={onDeleted}
    >
      <Text size="sm">Its settings and run history go for good.</Text>
      <Checkbox
        label="Delete its articles too"
        checked={deleteArticles}
        onChange={(event) => setDeleteArticles(event.currentTarget.checked)}
      />
    </DialogForm>
  );
}

export function SourceActions({
  source,
  onDeleted,
}: {
  source: SourceListed;
  onDeleted?: () => void;
}): ReactNode {
  const { id, name, paused } = source;
  const navigate = useNavigate();
  const pause = useMutation(PauseSource);
  const resume = useMutation(ResumeSource);
  const run = useMutation(RunSource, {
    onSuccess: ({ runSource: { error, stored, updated } }) =>
      notifications.show({
        title: name,
        color: error ? 'red' : undefined,
        message: error ?? `${countOf(stored, 'new article')}, ${updated} updated`,
      }),
  });
  return (
    <>
      <Button
        variant="default"
        size="xs"
        leftSection={<Play size={13} />}
        loading={run.isPending}
        onClick={() => run.mutate({ id })}
      >
        Run now
      </Button>
      <RowMenu
        name={name}
        items={{
          Edit: () => navigate(`/admin/sources/${id}/edit`),
          [paused ? 'Resume' : 'Pause']: () => (paused ? resume : pause).mutate({ id }),
          Delete: () => openDialog(`Delete ${name}?`, <DeleteForm id={id} onDeleted={onDeleted} />),
        }}
      />
    </>
  );
}
