import { Button, NativeSelect, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { KeyRound, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useMutation, useQuery } from '../api/hooks.js';
import { confirmAction } from '../shared/confirm.js';
import { DialogForm, openDialog } from '../shared/dialog-form.js';
import { optionsOf } from '../shared/enum-select.js';
import { labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { Empty, Loaded } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { ROLES, type Role } from '../api/session.js';
import { ApiKeys, CreateApiKey, RevokeApiKey } from './accounts.generated.js';
import { showSecret } from './show-secret.js';

function KeyForm(): ReactNode {
  const form = useForm({ initialValues: { name: '', role: 'READER' as Role } });
  return (
    <DialogForm
      action="Create"
      save={() => request(CreateApiKey, form.values)}
      onSaved={({ createApiKey }) => showSecret('The new key', createApiKey.secret)}
    >
      <TextInput
        label="Name"
        description="What it is for."
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <NativeSelect label="Role" data={optionsOf(ROLES)} {...form.getInputProps('role')} />
    </DialogForm>
  );
}

export function ApiKeysScreen(): ReactNode {
  const query = useQuery(ApiKeys, {});
  const revoke = useMutation(RevokeApiKey);
  function confirmRevoking({ id, name }: { id: string; name: string }): void {
    confirmAction({
      title: `Revoke ${name}?`,
      message: 'Whatever uses this key stops working at once.',
      action: 'Revoke',
      isDestructive: true,
      onConfirm: () => revoke.mutate({ id }),
    });
  }
  return (
    <>
      <PageHeader
        title="API keys"
        description="A front end or script sends its key as a bearer token. A key works while its owner is an admin."
      >
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('Create a key', <KeyForm />)}>
          Create key
        </Button>
      </PageHeader>
      <Loaded query={query}>
        {({ apiKeys }) =>
          apiKeys.length === 0 ? (
            <Empty icon={KeyRound} title="No keys">
              Public articles can be read without one.
            </Empty>
          ) : (
            <RecordTable
              label="API keys"
              rows={apiKeys}
              columns={{
                Key: ({ name, hint }) => <Named name={name} detail={`Ends in ${hint}`} />,
                Role: ({ role }) => labelOf(role),
                Owner: ({ owner }) => owner?.name ?? 'Unknown',
                Created: ({ createdAt }) => <Time value={createdAt} relative />,
              }}
              actions={(key) => (
                <Button variant="default" size="xs" onClick={() => confirmRevoking(key)}>
                  Revoke
                </Button>
              )}
            />
          )
        }
      </Loaded>
    </>
  );
}
