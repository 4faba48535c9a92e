import { Button, Menu, Text } from '@mantine/core';
import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '../../api/hooks.js';
import { Assign, BoardAuthors } from './board.generated.js';

export function AssignMenu({ digestId }: { digestId: string }): ReactNode {
  const { data, error } = useQuery(BoardAuthors, {});
  const assign = useMutation(Assign, { success: 'The digest is offered.' });
  return (
    <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          size="xs"
          variant="default"
          loading={assign.isPending}
          rightSection={<ChevronDown size={13} />}
        >
          Assign
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} style={{ overflowY: 'auto' }}>
        {!data?.authors.length && (
          <Menu.Item disabled>{data ? 'There are no authors yet' : (error?.message ?? 'Loading…')}</Menu.Item>
        )}
        {data?.authors.map(({ user, rating, openAssignments, capacity }) => (
          <Menu.Item
            key={user.id}
            disabled={openAssignments >= capacity}
            onClick={() => assign.mutate({ digestId, authorId: user.id })}
          >
            {user.name}
            <Text size="xs" c="dimmed">
              Rating {Math.round(rating)} · {openAssignments} of {capacity} open
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
