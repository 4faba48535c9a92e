import { Alert, Button, Group, Stack } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks.js';

export function openDialog(title: string, children: ReactNode): void {
  modals.open({ title, children });
}

interface Props<Data> {
  /** The button's verb. */
  action: string;
  isDestructive?: boolean;
  save(): Promise<Data>;
  onSaved?(data: Data): void;
  children: ReactNode;
}

/** A form for `openDialog`. It closes once it is saved, and stays as it was typed when the server refuses. */
export function DialogForm<Data>({ action, isDestructive, save, onSaved, children }: Props<Data>): ReactNode {
  const saving = useAction(save, {
    onSuccess(data) {
      modals.closeAll();
      onSaved?.(data);
    },
    onError() {},
  });
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
    >
      <Stack gap="sm">
        {children}
        {saving.error && <Alert color="red">{saving.error.message}</Alert>}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={() => modals.closeAll()}>
            Cancel
          </Button>
          <Button type="submit" color={isDestructive ? 'red' : undefined} loading={saving.isPending}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
