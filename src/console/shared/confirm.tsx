import { Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';

interface Question {
  title: string;
  /** What will happen. */
  message: ReactNode;
  /** The button's verb, such as "Delete". */
  action: string;
  isDestructive?: boolean;
  onConfirm(): void;
}

export function confirmAction({ title, message, action, isDestructive, onConfirm }: Question): void {
  modals.openConfirmModal({
    title,
    children: <Text size="sm">{message}</Text>,
    labels: { confirm: action, cancel: 'Cancel' },
    confirmProps: { color: isDestructive ? 'red' : undefined },
    onConfirm,
  });
}
