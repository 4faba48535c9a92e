import { Button, Checkbox, Divider, Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Plus, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { request } from '../api/client.js';
import { useMutation, useQuery } from '../api/hooks.js';
import { changedFields } from '../shared/changed-fields.js';
import { confirmAction } from '../shared/confirm.js';
import { DialogForm, openDialog } from '../shared/dialog-form.js';
import { labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Named, RecordTable, RowMenu } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty, Loaded } from '../shared/states.js';
import { confirmDeletion } from './confirm-deletion.js';
import { showSecret } from './show-secret.js';
import {
  CreateWebhook,
  DeleteWebhook,
  RotateWebhookSecret,
  UpdateWebhook,
  Webhooks,
  type WebhookListed,
} from './webhooks.generated.js';

// A record, so that the compiler notices an event that the API gains.
const EVENTS: Record<WebhookListed['events'][number], string> = {
  ARTICLE_PUBLISHED: 'An article is published',
  ARTICLE_UNPUBLISHED: 'An article is taken back',
  ARTICLE_STATUS_CHANGED: 'A written article changes its status',
  ARTICLES_GATHERED: 'Articles are gathered',
  SOURCE_FAILING: 'A source keeps failing',
  SOURCE_RECOVERED: 'A source works again',
  DIGEST_MADE: 'A digest is made',
  ASSIGNMENT_OFFERED: 'An assignment is offered',
  ASSIGNMENT_CHANGED: 'An assignment changes',
  PERIODICAL_MADE: 'An issue is made',
  COMMENT_HELD: 'A comment is held',
  ORDER_PLACED: 'An order is placed',
  ORDER_PAID: 'An order is paid',
};

function WebhookForm({ webhook }: { webhook?: WebhookListed }): ReactNode {
  const { url = '', events = [], includePrivate = false } = webhook ?? {};
  const form = useForm({ initialValues: { url, events, includePrivate } });
  const input = form.values;
  async function save(): Promise<string | undefined> {
    if (!webhook) return (await request(CreateWebhook, { input })).createWebhook.secret;
    await request(UpdateWebhook, { id: webhook.id, input: changedFields(form.getInitialValues(), input) });
    return undefined;
  }
  return (
    <DialogForm
      action="Save"
      save={save}
      onSaved={(secret) => secret && showSecret('The signing secret', secret)}
    >
      <TextInput label="Address" type="url" required data-autofocus {...form.getInputProps('url')} />
      <Checkbox.Group label="Call it when" {...form.getInputProps('events')}>
        <Stack gap={8} mt={6}>
          {Object.entries(EVENTS).map(([value, label]) => (
            <Checkbox key={value} value={value} label={label} />
          ))}
        </Stack>
      </Checkbox.Group>
      <Divider />
      <Checkbox
        label="Include articles that only staff may read"
        {...form.getInputProps('includePrivate', { type: 'checkbox' })}
      />
    </DialogForm>
  );
}

function WebhookMenu({ webhook }: { webhook: WebhookListed }): ReactNode {
  const { id, url, enabled } = webhook;
  const update = useMutation(UpdateWebhook);
  const remove = useMutation(DeleteWebhook);
  const rotate = useMutation(RotateWebhookSecret, {
    onSuccess: (data) => showSecret('The new signing secret', data.rotateWebhookSecret.secret),
  });
  return (
    <RowMenu
      name={url}
      items={{
        Edit: () => openDialog('Edit the webhook', <WebhookForm webhook={webhook} />),
        [enabled ? 'Disable' : 'Enable']: () => update.mutate({ id, input: { enabled: !enabled } }),
        'Replace the secret': () =>
          confirmAction({
            title: 'Replace the secret?',
            message: 'Calls are signed with the new one at once.',
            action: 'Replace',
            onConfirm: () => rotate.mutate({ id }),
          }),
        Delete: () =>
          confirmDeletion('this webhook', `${url} is no longer called.`, () => remove.mutate({ id })),
      }}
    />
  );
}

export function WebhooksScreen(): ReactNode {
  const query = useQuery(Webhooks, {}, { pollMs: 15_000 });
  return (
    <>
      <PageHeader title="Webhooks" description="Signed calls that tell other systems what happens here.">
        <Button component={Link} to="/admin/deliveries?kind=WEBHOOK" variant="default">
          See the calls
        </Button>
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('Add a webhook', <WebhookForm />)}>
          Add webhook
        </Button>
      </PageHeader>
      <Loaded query={query}>
        {({ webhooks }) =>
          webhooks.length === 0 ? (
            <Empty icon={Webhook} title="No webhooks">
              Add one to rebuild a site when an article is published, or to hear of a failing source.
            </Empty>
          ) : (
            <RecordTable
              label="Webhooks"
              rows={webhooks}
              columns={{
                Webhook: ({ url, events, disabledReason }) => (
                  <Named name={url} detail={events.map(labelOf).join(' · ')} error={disabledReason} />
                ),
                Articles: ({ includePrivate }) => (includePrivate ? 'All' : 'Public'),
                Owner: ({ owner }) => owner?.name ?? 'Nobody',
                Status: ({ enabled }) => <StateBadge state={enabled ? 'ACTIVE' : 'DISABLED'} />,
              }}
              actions={(webhook) => <WebhookMenu webhook={webhook} />}
            />
          )
        }
      </Loaded>
    </>
  );
}
