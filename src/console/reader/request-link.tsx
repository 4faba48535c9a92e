// The screens that ask for a link by mail. mailed-link.tsx has the ones that the links open.
import { Button, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Lock, MailCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Operation } from '../api/client.js';
import { useMutation, useQuery } from '../api/hooks.js';
import { RegistrationOpen } from '../api/session.generated.js';
import { Empty, Loaded } from '../shared/states.js';
import { FormScreen } from './account-fields.js';
import { Register, RequestPasswordReset } from './account.generated.js';

interface Props {
  operation: Operation<unknown, { email: string }>;
  /** Must read the same whether or not the address has an account. */
  describeSent: (email: string) => string;
}

function EmailForm({ operation, describeSent }: Props): ReactNode {
  const form = useForm({ initialValues: { email: '' } });
  const sending = useMutation(operation, {
    refresh: false,
    onError: (error) => form.setFieldError('email', error.message),
  });
  if (sending.isSuccess) {
    const again = (
      <Button variant="default" onClick={sending.reset}>
        Use another address
      </Button>
    );
    return (
      <div role="status">
        <Empty icon={MailCheck} title="Check your e-mail" action={again}>
          {describeSent(sending.variables.email)}
        </Empty>
      </div>
    );
  }
  return (
    <form onSubmit={form.onSubmit((values) => sending.mutate(values))}>
      <Stack>
        <TextInput
          label="E-mail address"
          inputMode="email"
          autoCapitalize="none"
          autoComplete="email"
          required
          withAsterisk={false}
          errorProps={{ role: 'alert' }}
          {...form.getInputProps('email')}
        />
        <Button type="submit" loading={sending.isPending}>
          Send me a link
        </Button>
      </Stack>
    </form>
  );
}

export function RegisterScreen(): ReactNode {
  const query = useQuery(RegistrationOpen, {});
  return (
    <FormScreen
      title="Create an account"
      description="To rate, comment, follow topics and get new articles by e-mail."
      other={{ to: '/sign-in', label: 'I have an account' }}
    >
      <Loaded query={query}>
        {({ registrationOpen }) =>
          registrationOpen ? (
            <EmailForm
              operation={Register}
              describeSent={(email) => `We have written to ${email}. The link works for a day.`}
            />
          ) : (
            <Empty icon={Lock} title="Registration is closed">
              An admin of this publication can make you an account.
            </Empty>
          )
        }
      </Loaded>
    </FormScreen>
  );
}

export function ForgotPasswordScreen(): ReactNode {
  return (
    <FormScreen
      title="Forgotten password"
      description="We will mail you a link to choose a new one."
      other={{ to: '/sign-in', label: 'Back to signing in' }}
    >
      <EmailForm
        operation={RequestPasswordReset}
        describeSent={(email) => `If ${email} has an account, a link is on its way. It works for an hour.`}
      />
    </FormScreen>
  );
}
