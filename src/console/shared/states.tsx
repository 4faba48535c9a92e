import { Alert, Button, Skeleton, Stack, Text, ThemeIcon, VisuallyHidden } from '@mantine/core';
import { CircleAlert, Inbox, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export function Loading(): ReactNode {
  return (
    <Stack role="status" aria-busy gap="sm" py="md">
      <VisuallyHidden>Loading</VisuallyHidden>
      {['45%', '90%', '80%', '60%'].map((width) => (
        <Skeleton key={width} height={16} width={width} />
      ))}
    </Stack>
  );
}

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  /** What would fill it. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ title, icon: Icon = Inbox, children, action }: EmptyProps): ReactNode {
  return (
    <Stack align="center" ta="center" gap={6} py={48}>
      <ThemeIcon variant="light" color="gray" size={48} radius="xl" mb={6}>
        <Icon size={22} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" maw={420} mb="xs">
        {children}
      </Text>
      {action}
    </Stack>
  );
}

export function Failure({ error, retry }: { error: Error; retry: () => unknown }): ReactNode {
  return (
    <Alert color="red" icon={<CircleAlert />} title="This could not be loaded" my="md">
      <Text size="sm">{error.message}</Text>
      <Button variant="default" size="xs" mt="sm" onClick={() => void retry()}>
        Try again
      </Button>
    </Alert>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** Shows a query's data once it is there. When a refresh fails, the data stays under the error. */
export function Loaded<Data>({ query: { data, error, refetch }, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      {error && <Failure error={error} retry={refetch} />}
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}
