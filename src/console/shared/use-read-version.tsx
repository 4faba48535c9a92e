import { Alert, Button, Group } from '@mantine/core';
import { useState, type ReactNode } from 'react';

/**
 * The version to decide on, for a screen that refreshes by itself. A text can change just before a click, so a new
 * version counts only once the person has answered `notice`.
 */
export function useReadVersion(current: number): { version: number; notice: ReactNode } {
  const [version, setVersion] = useState(current);
  const notice = version !== current && (
    <Alert color="orange" my="xs" p="xs">
      <Group justify="space-between" gap="xs">
        This was edited while you had it open. Read it again before you decide.
        <Button size="xs" variant="default" onClick={() => setVersion(current)}>
          I have read it
        </Button>
      </Group>
    </Alert>
  );
  return { version, notice };
}
