import { Button, Group, Textarea } from '@mantine/core';
import { getHotkeyHandler, useInputState } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useAction } from '../api/hooks.js';

interface Props {
  label: string;
  action: string;
  initialText?: string;
  send: (text: string) => Promise<unknown>;
  /** Makes it a form that opens in place: it takes the focus and can be cancelled. */
  onClose?: () => void;
}

/** The text stays until the server has it. */
export function CommentForm({ label, action, initialText = '', send, onClose }: Props): ReactNode {
  const [text, setText] = useInputState(initialText);
  const sending = useAction(send, {
    onSuccess() {
      setText('');
      onClose?.();
    },
  });
  function submit(): void {
    if (text.trim() && !sending.isPending) sending.mutate(text);
  }
  return (
    <div>
      <Textarea
        aria-label={label}
        placeholder={label}
        autosize
        minRows={2}
        maxLength={10_000}
        dir="auto"
        autoFocus={Boolean(onClose)}
        value={text}
        onChange={setText}
        onKeyDown={getHotkeyHandler([['mod+Enter', submit]])}
      />
      <Group gap="xs" mt="xs" justify="flex-end">
        {onClose && (
          <Button variant="default" size="xs" onClick={onClose}>
            Cancel
          </Button>
        )}
        <Button size="xs" disabled={!text.trim()} loading={sending.isPending} onClick={submit}>
          {action}
        </Button>
      </Group>
    </div>
  );
}
