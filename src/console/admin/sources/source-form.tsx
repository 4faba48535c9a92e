import {
  Accordion,
  Alert,
  Button,
  Checkbox,
  Group,
  MultiSelect,
  NativeSelect,
  NumberInput,
  PasswordInput,
  SimpleGrid,
  Stack,
  TagsInput,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useForm, type UseFormReturnType } from '@mantine/form';
import { useState, type ReactNode } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { request } from '../../api/client.js';
import { useAction, useQuery } from '../../api/hooks.js';
import { NotFound } from '../../shared/not-found.js';
import { PageHeader } from '../../shared/page-header.js';
import { Loaded, Loading } from '../../shared/states.js';
import { ConfigFields, type JsonSchema } from './config-fields.js';
import { SourcePreview } from './source-preview.js';
import {
  changesInput,
  faultInHeaders,
  newSourceInput,
  readingInput,
  valuesOf,
  type SourceValues,
} from './source-values.js';
import {
  AddSource,
  SourceChoices,
  SourceToEdit,
  UpdateSource,
  type SourceSettings,
} from './sources.generated.js';

interface Props {
  choices: SourceChoices;
  source?: SourceSettings;
}

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Accordion.Item value={title.replaceAll(' ', '-')}>
      <Accordion.Control fz="sm">{title}</Accordion.Control>
      <Accordion.Panel>
        <Stack gap="sm">{children}</Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}

function MoreSettings({
  form,
  choices,
  source,
}: Props & { form: UseFormReturnType<SourceValues> }): ReactNode {
  const proxies = choices.proxies.map(({ id, name }) => ({ value: id, label: name }));
  const storedHeaders = source?.accessHeaders?.join(', ');
  return (
    <Accordion multiple variant="contained">
      <Section title="Rules">
        <TagsInput
          label="Keep only items with"
          description="Enter adds a phrase. Begin it with title:, text:, byline:, tag: or url: to look only there."
          splitChars={[]}
          {...form.getInputProps('include')}
        />
        <TagsInput label="Leave out items with" splitChars={[]} {...form.getInputProps('exclude')} />
        <MultiSelect
          label="Keep only items about"
          description="An item must mention one of these categories, or one below it."
          searchable
          data={choices.categories.map(({ id, path }) => ({ value: id, label: path.join(' › ') }))}
          {...form.getInputProps('conceptIds')}
        />
      </Section>
      <Section title="Schedule and storage">
        <TextInput
          label="Schedule"
          description="A cron expression in UTC, such as 0 6 * * * for six each morning."
          placeholder="Twice an hour"
          {...form.getInputProps('schedule')}
        />
        <NumberInput
          label="Days without news before it counts as quiet"
          placeholder={String(source?.quietAfterDays ?? 14)}
          min={1}
          allowDecimal={false}
          {...form.getInputProps('quietAfterDays')}
        />
        <NumberInput
          label="Days to keep articles"
          placeholder="For ever"
          min={1}
          allowDecimal={false}
          {...form.getInputProps('maxAgeDays')}
        />
        <NumberInput
          label="Most articles to keep"
          placeholder="All"
          min={1}
          allowDecimal={false}
          {...form.getInputProps('maxArticles')}
        />
        <Checkbox label="Keep copies of images" {...form.getInputProps('keepImages', { type: 'checkbox' })} />
      </Section>
      <Section title="Proxy and login">
        <NativeSelect
          label="Proxy"
          data={[{ value: '', label: 'None' }, ...proxies]}
          {...form.getInputProps('proxyId')}
        />
        {storedHeaders && (
          <Checkbox
            label={`Remove the stored headers (${storedHeaders})`}
            description="A login, cookies or headers given below replace them all."
            {...form.getInputProps('removesAccess', { type: 'checkbox' })}
          />
        )}
        <TextInput label="User name" autoComplete="off" {...form.getInputProps('username')} />
        <PasswordInput label="Password" autoComplete="new-password" {...form.getInputProps('password')} />
        <PasswordInput
          label="Cookies"
          placeholder="name=value; other=value"
          autoComplete="new-password"
          {...form.getInputProps('cookies')}
        />
        <Textarea
          label="Other headers"
          description="One on each line. They are stored encrypted, and never shown again."
          placeholder="X-Api-Key: value"
          autoComplete="new-password"
          spellCheck={false}
          rows={2}
          {...form.getInputProps('headers')}
        />
      </Section>
    </Accordion>
  );
}

function SourceForm({ choices, source: loaded }: Props): ReactNode {
  // Changes are measured against what the form began with, however the source is refreshed meanwhile.
  const [source] = useState(loaded);
  const navigate = useNavigate();
  const form = useForm({
    initialValues: valuesOf(source),
    validate: { headers: faultInHeaders },
    validateInputOnBlur: true,
  });
  const [isHeld, setHeld] = useState(false);
  const { values } = form;
  const adapter = choices.adapters.find(({ name }) => name === values.adapter);
  const schema = (adapter?.configSchema ?? {}) as JsonSchema;
  const hasAddress = values.url ? !values.url.includes('***') : Boolean(adapter?.defaultUrl);
  const isReadable =
    hasAddress &&
    !faultInHeaders(values.headers) &&
    (schema.required ?? []).every((key) => key in values.config);
  const reading = readingInput(values);
  const saving = useAction(
    async () =>
      source
        ? (await request(UpdateSource, { id: source.id, input: changesInput(values, source) })).updateSource
        : (await request(AddSource, { input: newSourceInput(values) })).addSource,
    { onSuccess: ({ id }) => void navigate(`/admin/sources/${id}`), onError() {} },
  );

  return (
    <SimpleGrid cols={{ base: 1, md: 2 }} spacing="xl" style={{ alignItems: 'start' }}>
      <form
        onSubmit={form.onSubmit(() => saving.mutate())}
        onInput={({ target }) =>
          setHeld((target as Element).matches('[inputmode=url], [autocomplete=new-password]'))
        }
        onBlur={() => setHeld(false)}
      >
        <Stack gap="sm">
          <NativeSelect
            label="Kind"
            description={adapter?.description}
            data={source ? [values.adapter] : choices.adapters.map(({ name }) => name)}
            value={values.adapter}
            onChange={(event) => form.setValues({ adapter: event.currentTarget.value, config: {} })}
          />
          <TextInput
            label="Address"
            inputMode="url"
            autoCapitalize="none"
            placeholder={adapter?.defaultUrl ?? 'https://example.org'}
            required={!adapter?.defaultUrl}
            {...form.getInputProps('url')}
          />
          <TextInput label="Name" placeholder="The source’s own title" {...form.getInputProps('name')} />
          <ConfigFields
            key={values.adapter}
            schema={schema}
            value={values.config}
            isSaved={Boolean(source)}
            onChange={(config) => form.setFieldValue('config', config)}
          />
          <Checkbox
            label="Let visitors read its articles"
            my={4}
            {...form.getInputProps('public', { type: 'checkbox' })}
          />
          <MoreSettings form={form} choices={choices} source={source} />
          {form.errors.headers && <Alert color="red">Other headers: {form.errors.headers}</Alert>}
          {saving.error && <Alert color="red">{saving.error.message}</Alert>}
          <Group gap="xs" mt="xs">
            <Button type="submit" loading={saving.isPending}>
              {source ? 'Save' : 'Add source'}
            </Button>
            <Button component={Link} to={`/admin/sources${source ? `/${source.id}` : ''}`} variant="default">
              Cancel
            </Button>
          </Group>
        </Stack>
      </form>
      <SourcePreview
        input={isReadable ? reading : null}
        lacksLogin={Boolean(source?.accessHeaders?.length) && !reading.access && !values.removesAccess}
        isHeld={isHeld}
        note={source && 'The preview does not use stored keys and logins.'}
      />
    </SimpleGrid>
  );
}

function FormPage({ source }: { source?: SourceSettings }): ReactNode {
  const query = useQuery(SourceChoices, {});
  return (
    <>
      <PageHeader
        title={source ? `Edit ${source.name}` : 'Add a source'}
        back={{ to: '/admin/sources', label: 'Sources' }}
      />
      <Loaded query={query}>{(choices) => <SourceForm choices={choices} source={source} />}</Loaded>
    </>
  );
}

export function AddSourceScreen(): ReactNode {
  return <FormPage />;
}

export function EditSourceScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(SourceToEdit, { id });
  // An answer from an earlier visit would fill the form with old settings.
  if (!query.isFetchedAfterMount) return <Loading />;
  return (
    <Loaded query={query}>
      {({ source }) => (source ? <FormPage key={id} source={source} /> : <NotFound what="source" />)}
    </Loaded>
  );
}
