import { Card, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { StateBadge } from '../../shared/state-badge.js';
import { Time } from '../../shared/time.js';
import type { OwnArticle } from './article.generated.js';

/** Moderators' decisions, newest first. */
export function ReviewNotes({ reviews }: Pick<OwnArticle, 'reviews'>): ReactNode {
  if (reviews.length === 0) return null;
  return (
    <Card component="section" aria-label="Reviewers’ notes" padding="sm" mb="md" bg="var(--surface-muted)">
      <Stack gap="sm">
        {reviews.toReversed().map(({ verdict, note, reviewer, createdAt }, index) => (
          <div key={index}>
            <Group gap="xs">
              <StateBadge state={verdict} />
              <Text size="xs" c="dimmed">
                {reviewer?.name} · <Time value={createdAt} relative />
              </Text>
            </Group>
            {note && (
              <Text size="sm" mt={6} style={{ whiteSpace: 'pre-wrap' }}>
                {note}
              </Text>
            )}
          </div>
        ))}
      </Stack>
    </Card>
  );
}
