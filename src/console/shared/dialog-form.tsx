import { Alert, Button, Group, Stack } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { FormEvent, ReactNode } from 'react';
import { useAction } from '../api/hooks.js';

export function openDialog(title: string, children: ReactNode, size = 'md'): void {
  modals.open({ title, children, size });
}

export function closeDialog(): void {
  modals.closeAll();
}

interface Look {
  /** The button's verb. */
  action: string;
  isDestructive?: boolean;
  children: ReactNode;
}

interface FrameProps extends Look {
  isPending: boolean;
  isDisabled?: boolean;
  onSubmit(): void;
}

/** A dialog's fields and buttons, for a caller that does the saving and closing itself. */
export function DialogFrame(props: FrameProps): ReactNode {
  const { action, isDestructive, isPending, isDisabled, onSubmit, children } = props;
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (!isPending && !isDisabled) onSubmit();
  }
  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        {children}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={closeDialog}>
            Cancel
          </Button>
          <Button
            type="submit"
            color={isDestructive ? 'red' : undefined}
            loading={isPending}
            disabled={isDisabled}
          >
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

interface FormProps<Data> extends Look {
  save(): Promise<Data>;
  onSaved?(data: Data): void;
}

/** A form for `openDialog`. It closes once it is saved, and stays as it was typed when the server refuses. */
export function DialogForm<Data>({ save, onSaved, children, ...look }: FormProps<Data>): ReactNode {
  const saving = useAction(save, {
    onSuccess(data) {
      closeDialog();
      onSaved?.(data);
    },
    onError() {},
  });
  return (
    <DialogFrame {...look} isPending={saving.isPending} onSubmit={() => saving.mutate()}>
      {children}
      {saving.error && <Alert color="red">{saving.error.message}</Alert>}
    </DialogFrame>
  );
}
