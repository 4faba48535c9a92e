import { Alert, Button, Group } from '@mantine/core';
import { useState, type ReactNode } from 'react';

/**
 * The version to decide on, for a screen that refreshes by itself. A text can change just before a click, so a new
 * version counts only once the person has answered `notice`. After `isAwaited`, the first version needs no answer.
 */
export function useReadVersion(current: number, isAwaited = false): { version: number; notice: ReactNode } {
  const [read, setRead] = useState<number | null>(current);
  if (isAwaited !== (read === null)) setRead(isAwaited ? null : current);
  const version = read ?? current;
  const notice = version !== current && (
    <Alert color="orange" my="xs" p="xs">
      <Group justify="space-between" gap="xs">
        This was edited while you had it open. Read it again before you decide.
        <Button size="xs" variant="default" onClick={() => setRead(current)}>
          I have read it
        </Button>
      </Group>
    </Alert>
  );
  return { version, notice };
}
