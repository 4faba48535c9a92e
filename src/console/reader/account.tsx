import { Box, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useNavigate } from 'react-router';
import { request } from '../api/client.js';
import { useAction, useMutation } from '../api/hooks.js';
import { setSession, useUser } from '../api/session.js';
import { confirmAction } from '../shared/confirm.js';
import { openDialog } from '../shared/dialog-form.js';
import { PageHeader } from '../shared/page-header.js';
import { CurrentPassword, NewPassword } from './account-fields.js';
import { ChangePassword, ClearReadingHistory, DeleteOwnAccount, OwnData } from './account.generated.js';
import { ItemCard } from './item-card.js';
import { saveFile } from './save-file.js';

function PasswordCard(): ReactNode {
  const form = useForm({ initialValues: { currentPassword: '', newPassword: '' } });
  const change = useMutation(ChangePassword, {
    success: 'Your password is changed.',
    onSuccess({ changePassword }) {
      setSession(changePassword);
      form.reset();
    },
  });
  return (
    <Card component="form" mb="sm" onSubmit={form.onSubmit((values) => change.mutate(values))}>
      <Title order={2} size="h3">
        Password
      </Title>
      <Text size="sm" c="dimmed" mt={2} mb="sm">
        Changing it signs you out on your other devices.
      </Text>
      <Stack maw={360} gap="sm">
        <CurrentPassword {...form.getInputProps('currentPassword')} />
        <NewPassword {...form.getInputProps('newPassword')} />
        <Group>
          <Button type="submit" loading={change.isPending}>
            Change the password
          </Button>
        </Group>
      </Stack>
    </Card>
  );
}

function DeletionForm(): ReactNode {
  const navigate = useNavigate();
  const form = useForm({ initialValues: { password: '' } });
  const deletion = useAction(
    async (values: typeof form.values) => {
      await request(DeleteOwnAccount, values);
      // First, or the next screen would ask with a token that no longer works.
      flushSync(() => setSession(null));
      await navigate('/', { replace: true });
    },
    {
      success: 'Your account is deleted.',
      refresh: false,
      onError: (error) => form.setFieldError('password', error.message),
    },
  );
  return (
    <form onSubmit={form.onSubmit((values) => deletion.mutate(values))}>
      <Stack>
        <Text size="sm">This cannot be undone, and you lose access to what you have bought.</Text>
        <CurrentPassword data-autofocus errorProps={{ role: 'alert' }} {...form.getInputProps('password')} />
        <Button type="submit" color="red" loading={deletion.isPending}>
          Delete for good
        </Button>
      </Stack>
    </form>
  );
}

async function saveOwnData(): Promise<void> {
  const { myData } = await request(OwnData, {});
  saveFile('my-data.json', new Blob([JSON.stringify(myData, null, 2)], { type: 'application/json' }));
}

export function AccountScreen(): ReactNode {
  const user = useUser();
  const download = useAction(saveOwnData, { refresh: false });
  const forgetting = useMutation(ClearReadingHistory, { success: 'Your reading history is cleared.' });

  function askToForget(): void {
    confirmAction({
      title: 'Clear your reading history?',
      message: 'Your stars and comments stay.',
      action: 'Clear it',
      isDestructive: true,
      onConfirm: () => forgetting.mutate({}),
    });
  }

  return (
    <Box maw={820} mx="auto">
      <PageHeader title="Your account" description={`${user?.name} · ${user?.email}`} />
      <PasswordCard />
      <ItemCard title="Your data" details="Everything that is stored about you, as a JSON file.">
        <Button variant="default" loading={download.isPending} onClick={() => download.mutate()}>
          Download my data
        </Button>
      </ItemCard>
      <ItemCard
        title="Reading history"
        details="The articles that you have opened shape your recommendations."
      >
        <Button variant="default" loading={forgetting.isPending} onClick={askToForget}>
          Clear the history
        </Button>
      </ItemCard>
      <ItemCard
        title="Leaving"
        details={
          'Deletes your stars, comments, topics, subscriptions and drafts. ' +
          'Orders, and articles that you have handed in, stay without your name.'
        }
      >
        <Button
          variant="light"
          color="red"
          onClick={() => openDialog('Delete your account?', <DeletionForm />)}
        >
          Delete my account
        </Button>
      </ItemCard>
    </Box>
  );
}
