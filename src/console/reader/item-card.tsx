import { Box, Card, Group, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  title: ReactNode;
  badge?: ReactNode;
  details: ReactNode;
  /** Its buttons. */
  children?: ReactNode;
}

/** One of a list of orders, issues, topics or subscriptions. */
export function ItemCard({ title, badge, details, children }: Props): ReactNode {
  return (
    <Card component="article" mb="sm">
      <Group justify="space-between">
        <Box flex="1 1 16rem" miw={0}>
          <Group gap="xs">
            <Title order={2} size="h3" miw={0}>
              {title}
            </Title>
            {badge}
          </Group>
          <Text component="div" size="sm" c="dimmed" mt={4}>
            {details}
          </Text>
        </Box>
        <Group gap="xs">{children}</Group>
      </Group>
    </Card>
  );
}
