import { Alert, Group, Progress, Stack, Text } from '@mantine/core';
import { useEffect, type ReactNode } from 'react';
import { refreshQueries } from '../api/cache.js';
import { useQuery } from '../api/hooks.js';
import { labelOf } from './format.js';
import { Loaded } from './states.js';
import { WatchTask, type TaskState } from './task-progress.generated.js';

const POLL_MS = 1000;

function isUnderWay(task: TaskState | null | undefined): boolean {
  return task?.status === 'QUEUED' || task?.status === 'RUNNING';
}

interface Props {
  id: string;
  /** What is being done, such as "Importing". */
  label: string;
  /** Shows the task's result once it is done. */
  children?: (task: TaskState) => ReactNode;
}

/** Follows a task to its end, and then refreshes the screen's queries. */
export function TaskProgress({ id, label, children }: Props): ReactNode {
  const query = useQuery(WatchTask, { id }, { pollMs: (data) => isUnderWay(data?.task) && POLL_MS });
  const status = query.data?.task?.status;
  useEffect(() => {
    if (status === 'DONE' || status === 'FAILED') void refreshQueries();
  }, [id, status]);

  function show({ task }: WatchTask): ReactNode {
    if (!task) return <Alert color="gray">There is no record of this task.</Alert>;
    if (task.status === 'FAILED') {
      return (
        <Alert color="red" title={`${label} failed`}>
          {task.error}
        </Alert>
      );
    }
    const percent = isUnderWay(task) && task.total ? Math.floor((100 * task.done) / task.total) : null;
    return (
      <Stack gap={6}>
        <Group justify="space-between">
          <Text size="sm" fw={500}>
            {label}
          </Text>
          <Text size="sm" c="dimmed" role="status">
            {percent === null ? labelOf(task.status) : `${percent}%`}
          </Text>
        </Group>
        <Progress value={percent ?? 100} animated={isUnderWay(task)} aria-label={label} />
        {task.status === 'DONE' && children?.(task)}
      </Stack>
    );
  }
  return <Loaded query={query}>{show}</Loaded>;
}
