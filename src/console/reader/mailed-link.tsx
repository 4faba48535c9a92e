// Where mailed links lead. Opening one changes nothing, since mail scanners open links.
import { Alert, Button, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useNavigate, useSearchParams } from 'react-router';
import { request, type Operation } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import type { NewSession } from '../api/session.generated.js';
import { setSession } from '../api/session.js';
import { FormScreen, NewPassword } from './account-fields.js';
import { ResetPassword, VerifyEmail, type VerifyEmailVariables } from './account.generated.js';

interface Props {
  operation: Operation<{ session: NewSession }, VerifyEmailVariables>;
  asksName?: boolean;
  action: string;
  success: string;
}

function TokenForm({ operation, asksName, action, success }: Props): ReactNode {
  const navigate = useNavigate();
  const token = useSearchParams()[0].get('token') ?? '';
  const form = useForm({ initialValues: { name: '', password: '' } });
  const redeeming = useAction(
    async (values: typeof form.values) => {
      const { session } = await request(operation, { ...values, token }, { token: null });
      await navigate('/', { replace: true });
      setSession(session);
    },
    { success, refresh: false, onError: () => undefined },
  );
  return (
    <form onSubmit={form.onSubmit((values) => redeeming.mutate(values))}>
      <Stack>
        {redeeming.error && <Alert color="red">{redeeming.error.message}</Alert>}
        {asksName && (
          <TextInput
            label="Name"
            description="Shown beside your comments."
            autoComplete="name"
            required
            withAsterisk={false}
            {...form.getInputProps('name')}
          />
        )}
        <NewPassword {...form.getInputProps('password')} />
        <Button type="submit" loading={redeeming.isPending} mt="xs">
          {action}
        </Button>
      </Stack>
    </form>
  );
}

export function VerifyEmailScreen(): ReactNode {
  return (
    <FormScreen
      title="Finish registering"
      description="Choose your name and a password."
      other={{ to: '/register', label: 'Ask for a new link' }}
    >
      <TokenForm
        operation={VerifyEmail}
        asksName
        action="Create the account"
        success="Your account is ready."
      />
    </FormScreen>
  );
}

export function ResetPasswordScreen(): ReactNode {
  return (
    <FormScreen
      title="Choose a new password"
      description="This signs you out on your other devices."
      other={{ to: '/forgot-password', label: 'Ask for a new link' }}
    >
      <TokenForm operation={ResetPassword} action="Save the password" success="Your password is changed." />
    </FormScreen>
  );
}
