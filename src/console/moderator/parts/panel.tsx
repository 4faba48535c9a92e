import { Anchor, Box, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import classes from './parts.module.css';

interface PanelProps {
  title?: string;
  /** Stands at the end of the heading. */
  corner?: ReactNode;
  /** For anything but rows, which bring their own padding. */
  padded?: boolean;
  children: ReactNode;
}

export function Panel({ title, corner, padded, children }: PanelProps): ReactNode {
  return (
    <section className={classes.panel} aria-label={title}>
      {title && (
        <Group justify="space-between" gap="xs" mih={44} className={classes.heading}>
          <Title order={2} fz="sm">
            {title}
          </Title>
          {corner}
        </Group>
      )}
      {padded ? (
        <Stack p="md" gap="sm">
          {children}
        </Stack>
      ) : (
        children
      )}
    </section>
  );
}

interface RowProps {
  title: string;
  to?: string;
  lang?: string | null;
  /** A dimmed line under the title. */
  facts?: ReactNode;
  body?: ReactNode;
  /** Badges and buttons. */
  children?: ReactNode;
}

export function Row({ title, to, lang, facts, body, children }: RowProps): ReactNode {
  return (
    <article className={classes.row} aria-label={title}>
      <Box flex={body ? '1 1 18rem' : '1 1 10rem'} miw={0}>
        <Text size="sm" fw={600} lang={lang ?? undefined}>
          {to ? (
            <Anchor component={Link} to={to} inherit c="inherit">
              {title}
            </Anchor>
          ) : (
            title
          )}
        </Text>
        <Text component="div" size="xs" c="dimmed" mt={2}>
          {facts}
        </Text>
        {body && <Box mt="xs">{body}</Box>}
      </Box>
      {children && <Group gap="xs">{children}</Group>}
    </article>
  );
}

/** What a small panel says in place of rows. */
export function Nothing({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text size="sm" c="dimmed" p="md">
      {children}
    </Text>
  );
}

export function WithAside({ aside, children }: { aside: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className={classes.withAside}>
      <div>{children}</div>
      <Stack>{aside}</Stack>
    </div>
  );
}
