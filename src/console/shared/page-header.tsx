import { Anchor, Box, Group, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { ArrowLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface Props {
  title: string;
  /** The title's language, when it is somebody's text. */
  lang?: string | null;
  description?: ReactNode;
  back?: { to: string; label: string };
  /** The screen's main buttons. */
  children?: ReactNode;
}

/** Every screen has one. It also names the browser's tab. */
export function PageHeader({ title, lang, description, back, children }: Props): ReactNode {
  useDocumentTitle(`${title} · Gleaner`);
  return (
    <Box mb="lg">
      {back && (
        <Anchor component={Link} to={back.to} size="sm" c="dimmed" display="inline-flex" mb="xs">
          <Group component="span" gap={4}>
            <ArrowLeft size={14} /> {back.label}
          </Group>
        </Anchor>
      )}
      <Group justify="space-between" align="flex-start">
        <Box flex={description ? '1 1 16rem' : '1 1 auto'} miw={0}>
          <Title lang={lang ?? undefined}>{title}</Title>
          {description && (
            <Text component="div" c="dimmed" size="sm" mt={4}>
              {description}
            </Text>
          )}
        </Box>
        {children && <Group gap="xs">{children}</Group>}
      </Group>
    </Box>
  );
}
