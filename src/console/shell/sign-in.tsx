import {
  Alert,
  Anchor,
  Box,
  Button,
  Card,
  Group,
  Modal,
  PasswordInput,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { request } from '../api/client.js';
import { useAction, useQuery } from '../api/hooks.js';
import { Login, RegistrationOpen, type LoginVariables } from '../api/session.generated.js';
import { setSession, useSession } from '../api/session.js';
import { PageHeader } from '../shared/page-header.js';
import { Landing } from './landing.js';

function SignInForm({ email = '' }: { email?: string }): ReactNode {
  const form = useForm({ initialValues: { email, password: '' } });
  // With no token, because the server refuses any request that carries an ended one.
  const signIn = useAction((values: LoginVariables) => request(Login, values, { token: null }), {
    onSuccess: ({ login }) => setSession(login),
    onError: () => form.setFieldValue('password', ''),
    refresh: false,
  });
  return (
    <form onSubmit={form.onSubmit((values) => signIn.mutate(values))}>
      <Stack>
        {signIn.error && <Alert color="red">{signIn.error.message}</Alert>}
        <TextInput
          label="E-mail address"
          inputMode="email"
          autoCapitalize="none"
          autoComplete="username"
          required
          withAsterisk={false}
          {...form.getInputProps('email')}
        />
        <PasswordInput
          label="Password"
          autoComplete="current-password"
          required
          withAsterisk={false}
          data-autofocus
          {...form.getInputProps('password')}
        />
        <Button type="submit" loading={signIn.isPending} mt="xs">
          Sign in
        </Button>
      </Stack>
    </form>
  );
}

export function SignInScreen(): ReactNode {
  const session = useSession();
  const mayRegister = useQuery(RegistrationOpen, {}, { enabled: !session }).data?.registrationOpen;
  const next = useSearchParams()[0].get('next') ?? '';
  // Only an address of the console itself: browsers read // and /\ as another site.
  if (session) return <Landing to={/^\/[\w?]/.test(next) ? next : '/'} />;
  return (
    <Box maw={400} mx="auto" mt="8vh">
      <PageHeader title="Sign in" description="Use the account that you have with this publication." />
      <Card padding="lg">
        <SignInForm />
      </Card>
      <Group justify="space-between" mt="md">
        <Anchor component={Link} to="/forgot-password" size="sm">
          Forgotten your password?
        </Anchor>
        {mayRegister && (
          <Anchor component={Link} to="/register" size="sm">
            Create an account
          </Anchor>
        )}
      </Group>
    </Box>
  );
}

/** Asks for the password over the screen, so that nothing typed there is lost. */
export function SessionEndedDialog(): ReactNode {
  const session = useSession();
  if (!session?.hasEnded) return null;
  return (
    <Modal
      opened
      title="Your session has ended"
      onClose={() => setSession(null)}
      withCloseButton={false}
      closeOnClickOutside={false}
      closeOnEscape={false}
      zIndex={250}
    >
      <Text size="sm" c="dimmed" mb="md">
        Sign in again to go on where you were.
      </Text>
      <SignInForm email={session.user.email ?? ''} />
      <Button variant="subtle" color="gray" fullWidth mt="xs" onClick={() => setSession(null)}>
        Go on as a visitor
      </Button>
    </Modal>
  );
}
