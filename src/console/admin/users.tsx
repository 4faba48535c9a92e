import { Alert, Button, NativeSelect, PasswordInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Plus, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { request } from '../api/client.js';
import { useMutation, usePages, useQuery } from '../api/hooks.js';
import { changedFields } from '../shared/changed-fields.js';
import { confirmAction } from '../shared/confirm.js';
import { DialogForm, openDialog } from '../shared/dialog-form.js';
import { EnumFilter, optionsOf } from '../shared/enum-select.js';
import { countOf, labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable, RowMenu } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty } from '../shared/states.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { ROLES } from '../api/session.js';
import { ApiKeys, CreateUser, UpdateUser, UserList, type UserListed } from './accounts.generated.js';

/** What stops working when this admin is disabled or demoted. */
function LeavingWarning({ id }: { id: string }): ReactNode {
  const keys = useQuery(ApiKeys, {}).data?.apiKeys.filter(({ owner }) => owner?.id === id) ?? [];
  const names = new Intl.ListFormat('en').format(keys.map(({ name }) => `“${name}”`));
  return (
    <>Any webhooks of theirs are disabled{names && `, and these API keys are revoked for good: ${names}`}.</>
  );
}

function UserForm({ user }: { user?: UserListed }): ReactNode {
  const form = useForm({
    initialValues: {
      name: user?.name ?? '',
      email: user?.email ?? '',
      role: user?.role ?? 'AUTHOR',
      password: '',
    },
  });
  function save(): Promise<unknown> {
    if (!user) return request(CreateUser, { input: form.values });
    const input = changedFields(form.getInitialValues(), form.values);
    // A name can be corrected whatever else has become of the account.
    const isDecision = Object.keys(input).some((field) => field !== 'name');
    return request(UpdateUser, { id: user.id, input, version: isDecision ? user.version : null });
  }
  return (
    <DialogForm action="Save" save={save}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <TextInput
        label="E-mail address"
        required
        inputMode="email"
        autoComplete="off"
        {...form.getInputProps('email')}
      />
      <NativeSelect
        label="Role"
        description="Each role includes the ones before it."
        data={optionsOf(ROLES)}
        {...form.getInputProps('role')}
      />
      {user?.role === 'ADMIN' && form.values.role !== 'ADMIN' && (
        <Alert color="orange">
          <LeavingWarning id={user.id} />
        </Alert>
      )}
      <PasswordInput
        label="Password"
        description={user ? 'A new one ends their sessions.' : 'At least 8 characters.'}
        placeholder={user && 'Unchanged'}
        required={!user}
        autoComplete="new-password"
        {...form.getInputProps('password')}
      />
    </DialogForm>
  );
}

export function UsersScreen(): ReactNode {
  const [filters, setFilters] = useFilters('role');
  const role = oneOf(filters.role, ROLES);
  const pages = usePages(UserList, { role }, (data) => data.users, { keepPrevious: true });
  const update = useMutation(UpdateUser);
  const navigate = useNavigate();

  function toggle({ id, name, role, disabled, version }: UserListed): void {
    if (disabled) return update.mutate({ id, input: { disabled: false }, version });
    confirmAction({
      title: `Disable ${name}?`,
      message: (
        <>
          Their sessions end, and their open assignments are taken back.{' '}
          {role === 'ADMIN' && <LeavingWarning id={id} />}
        </>
      ),
      action: 'Disable',
      isDestructive: true,
      onConfirm: () => update.mutate({ id, input: { disabled: true } }),
    });
  }
  return (
    <>
      <PageHeader title="Users" description={pages.data && countOf(pages.data.totalCount, 'account')}>
        <EnumFilter
          label="Role"
          values={ROLES}
          value={role}
          onChange={(value) => setFilters({ role: value })}
        />
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('Add a user', <UserForm />)}>
          Add user
        </Button>
      </PageHeader>
      <Paged pages={pages} empty={<Empty icon={Users} title="Nobody has this role" />}>
        {({ nodes }) => (
          <RecordTable
            label="Users"
            rows={nodes}
            columns={{
              User: ({ name, email }) => <Named name={name} detail={email} />,
              Role: (user) => labelOf(user.role ?? ''),
              Status: ({ disabled }) => <StateBadge state={disabled ? 'DISABLED' : 'ACTIVE'} />,
            }}
            actions={(user) => (
              <RowMenu
                name={user.name}
                items={{
                  Edit: () => openDialog(`Edit ${user.name}`, <UserForm user={user} />),
                  'See their actions': () => navigate(`/admin/audit?user=${user.id}`),
                  [user.disabled ? 'Enable' : 'Disable']: () => toggle(user),
                }}
              />
            )}
          />
        )}
      </Paged>
    </>
  );
}
