import { Anchor, Box, Card, PasswordInput, Text, type PasswordInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { PageHeader } from '../shared/page-header.js';

interface Props {
  title: string;
  description: string;
  /** Where to go instead. */
  other: { to: string; label: string };
  children: ReactNode;
}

/** A screen that is one short form. */
export function FormScreen({ title, description, other, children }: Props): ReactNode {
  return (
    <Box maw={400} mx="auto" mt="8vh">
      <PageHeader title={title} description={description} />
      <Card padding="lg">{children}</Card>
      <Text ta="center" mt="md">
        <Anchor component={Link} to={other.to} size="sm">
          {other.label}
        </Anchor>
      </Text>
    </Box>
  );
}

export function NewPassword(props: PasswordInputProps): ReactNode {
  return (
    <PasswordInput
      label="New password"
      description="At least 8 characters."
      autoComplete="new-password"
      minLength={8}
      required
      withAsterisk={false}
      {...props}
    />
  );
}

export function CurrentPassword(props: PasswordInputProps): ReactNode {
  return (
    <PasswordInput
      label="Current password"
      autoComplete="current-password"
      required
      withAsterisk={false}
      {...props}
    />
  );
}
