import { Badge, Checkbox, Group, Stack, Text } from '@mantine/core';
import { TrendingUp } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import { Link, type To } from 'react-router';
import { Time } from '../../shared/time.js';
import { markStretches } from '../parts/marked-text.js';
import classes from './inbox.module.css';
import type { InboxItem } from './use-inbox.js';

interface Props {
  item: InboxItem;
  to: To;
  isCurrent: boolean;
  isPicked: boolean;
  onPick(): void;
}

export function StoryRow({
  item: { lead, story, excerpt, matches },
  to,
  isCurrent,
  isPicked,
  onPick,
}: Props): ReactNode {
  const row = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isCurrent) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  const lang = lead.language ?? undefined;
  const time = story?.updatedAt ?? lead.publishedAt;
  const sources = story?.sources.map(({ name }) => name).join(', ') || lead.source?.name;

  return (
    <article ref={row} className={classes.item}>
      <Checkbox
        size="xs"
        radius="sm"
        className={classes.pick}
        aria-label={`Pick ${lead.title}`}
        checked={isPicked}
        onChange={onPick}
      />
      <Stack gap={2} flex={1} miw={0}>
        <Link to={to} className={classes.title} lang={lang} aria-current={isCurrent}>
          {lead.title || 'Untitled'}
        </Link>
        <Text size="xs" c="dimmed" lh={1.6} lineClamp={matches.length > 0 ? 2 : 1} lang={lang}>
          {markStretches(excerpt, matches)}
        </Text>
        <Group gap={6} wrap="nowrap">
          <Text size="xs" c="dimmed" lh={1.6} truncate flex={1}>
            {time && <Time value={time} relative />}
            {sources && ` · ${sources}`}
          </Text>
          {story && story.articleCount > 1 && (
            <Badge
              size="sm"
              color="blue"
              leftSection={story.trend === 'RISING' && <TrendingUp size={11} aria-label="Rising" />}
            >
              {story.articleCount} reports
            </Badge>
          )}
          {lead.categories[0] && (
            <Badge size="sm" color="gray" maw={120}>
              {lead.categories[0].name}
            </Badge>
          )}
        </Group>
      </Stack>
    </article>
  );
}
