import {
  Alert,
  Button,
  Group,
  NativeSelect,
  NumberInput,
  PasswordInput,
  Stack,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { Network, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useMutation, useQuery } from '../api/hooks.js';
import { changedFields } from '../shared/changed-fields.js';
import { DialogForm, openDialog } from '../shared/dialog-form.js';
import { PageHeader } from '../shared/page-header.js';
import { Named, RecordTable, RowMenu } from '../shared/record-table.js';
import { Empty, Loaded } from '../shared/states.js';
import { confirmDeletion } from './confirm-deletion.js';
import {
  AddProxy,
  DeleteProxy,
  Proxies,
  TestProxy,
  UpdateProxy,
  type AddProxyVariables,
  type ProxyListed,
} from './proxies.generated.js';

function ProxyForm({ proxy }: { proxy?: ProxyListed }): ReactNode {
  const { name = '', host = '', port = 8080, protocol = 'HTTP' } = proxy ?? {};
  const form = useForm({
    initialValues: { name, host, port, protocol, username: proxy?.username ?? '', password: '' },
  });
  function inputOf({ username, password, ...rest }: typeof form.values): AddProxyVariables['input'] {
    return { ...rest, username: username || null, password: username ? password || undefined : null };
  }
  function save(): Promise<unknown> {
    const input = inputOf(form.values);
    if (!proxy) return request(AddProxy, { input });
    return request(UpdateProxy, {
      id: proxy.id,
      input: changedFields(inputOf(form.getInitialValues()), input),
    });
  }
  return (
    <DialogForm action="Save" save={save}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <NativeSelect label="Protocol" data={['HTTP', 'SOCKS5']} {...form.getInputProps('protocol')} />
      <Group gap="xs">
        <TextInput label="Host" required flex={1} {...form.getInputProps('host')} />
        <NumberInput
          label="Port"
          required
          w={100}
          min={1}
          max={65535}
          allowDecimal={false}
          hideControls
          {...form.getInputProps('port')}
        />
      </Group>
      <TextInput label="User name" autoComplete="off" {...form.getInputProps('username')} />
      <PasswordInput
        label="Password"
        autoComplete="new-password"
        disabled={!form.values.username}
        placeholder={proxy?.hasPassword ? 'Unchanged' : undefined}
        {...form.getInputProps('password')}
      />
    </DialogForm>
  );
}

function TestForm({ id }: { id: string }): ReactNode {
  const form = useForm({ initialValues: { url: '' } });
  const test = useMutation(TestProxy, { refresh: false });
  const result = test.data?.testProxy;
  return (
    <form onSubmit={form.onSubmit(({ url }) => test.mutate({ id, url }))}>
      <Stack gap="sm">
        <TextInput
          label="Address to ask for"
          description="One HEAD request goes there through the proxy."
          type="url"
          placeholder="https://example.org"
          required
          data-autofocus
          {...form.getInputProps('url')}
        />
        {result && (
          <Alert color={result.ok ? 'teal' : 'red'} title={result.ok ? 'The proxy works' : 'The test failed'}>
            {result.error ?? `The site answered ${result.status} in ${result.milliseconds} ms.`}
          </Alert>
        )}
        <Button type="submit" loading={test.isPending} ml="auto">
          Send
        </Button>
      </Stack>
    </form>
  );
}

export function ProxiesScreen(): ReactNode {
  const query = useQuery(Proxies, {});
  const remove = useMutation(DeleteProxy);
  return (
    <>
      <PageHeader title="Proxies" description="A source can be fetched through one of these.">
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('Add a proxy', <ProxyForm />)}>
          Add proxy
        </Button>
      </PageHeader>
      <Loaded query={query}>
        {({ proxies }) =>
          proxies.length === 0 ? (
            <Empty icon={Network} title="No proxies">
              Add one for sites that answer only to your institution’s network.
            </Empty>
          ) : (
            <RecordTable
              label="Proxies"
              rows={proxies}
              columns={{
                Proxy: ({ name, host, port }) => <Named name={name} detail={`${host}:${port}`} />,
                Protocol: ({ protocol }) => protocol,
                Login: ({ username }) => username ?? 'None',
              }}
              actions={(proxy) => (
                <>
                  <Button
                    variant="default"
                    size="xs"
                    onClick={() => openDialog(`Test ${proxy.name}`, <TestForm id={proxy.id} />)}
                  >
                    Test
                  </Button>
                  <RowMenu
                    name={proxy.name}
                    items={{
                      Edit: () => openDialog(`Edit ${proxy.name}`, <ProxyForm proxy={proxy} />),
                      Delete: () =>
                        confirmDeletion(proxy.name, 'This works once no source uses it.', () =>
                          remove.mutate({ id: proxy.id }),
                        ),
                    }}
                  />
                </>
              )}
            />
          )
        }
      </Loaded>
    </>
  );
}
