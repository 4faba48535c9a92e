import { Button, Group, Stack } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { FormEvent, ReactNode } from 'react';

export function openDialog(title: string, children: ReactNode, size = 'md'): void {
  modals.open({ title, children, size });
}

export function closeDialog(): void {
  modals.closeAll();
}

interface Props {
  /** The button's verb. */
  action: string;
  isPending: boolean;
  isDisabled?: boolean;
  onSubmit(): void;
  children: ReactNode;
}

export function DialogForm({ action, isPending, isDisabled, onSubmit, children }: Props): ReactNode {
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
          <Button type="submit" loading={isPending} disabled={isDisabled}>
            {action}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
