import { Group, Kbd, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { openDialog } from '../../shared/dialog-form.js';

const KEYS = [
  ['j', 'next', 'Go to the next story'],
  ['k', 'previous', 'Go to the previous story'],
  ['x', 'pick', 'Pick the story, to act on several at once'],
  ['e', 'done', 'Mark as done; under Done, as to do'],
  ['u', 'undo', 'Undo the last mark'],
  ['d', 'digest', 'Add to a digest'],
  ['c', 'category', 'Correct the categories'],
  ['t', 'tag', 'Tag the selected phrase'],
  ['/', 'search', 'Search'],
  ['?', 'help', 'Show this help'],
];

export function KeyHints(): ReactNode {
  return (
    <Group gap="md" mt="xs" visibleFrom="sm">
      {KEYS.map(([key, word]) => (
        <Text key={key} size="xs" c="dimmed">
          <Kbd size="xs">{key}</Kbd> {word}
        </Text>
      ))}
    </Group>
  );
}

export function showKeyHelp(): void {
  const body = KEYS.map(([key, , meaning]) => [<Kbd key={key}>{key}</Kbd>, meaning]);
  openDialog('Keys', <Table data={{ head: ['Key', 'Command'], body }} />);
}
