import {
  Alert,
  Anchor,
  Box,
  Button,
  Card,
  Checkbox,
  Divider,
  Group,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { Dropzone } from '@mantine/dropzone';
import { useForm } from '@mantine/form';
import { FileUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { fetchApi, request } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { PageHeader } from '../../shared/page-header.js';
import { TaskProgress } from '../../shared/task-progress.js';
import { ImportSummary, type FileReport } from '../import-summary.js';
import { FirstGathering } from './first-gathering.js';
import { NewestArticles } from './newest-articles.js';
import { withScheme } from './source-values.js';
import { AddSource, PreviewSource } from './sources.generated.js';

type ImportReport = FileReport & { stored: number; rows: number };

/** Adds the site's feed, or else has its pages crawled. */
async function addSite(address: string, isPublic: boolean): Promise<void> {
  let fault: string | null = null;
  for (const adapter of ['rss', 'crawler']) {
    const input = { adapter, url: withScheme(address), public: isPublic };
    const { error } = (await request(PreviewSource, { input })).previewSource;
    if (!error) return void (await request(AddSource, { input }));
    fault ??= error;
  }
  throw new Error(fault ?? undefined);
}

async function upload(file: File, isPublic: boolean): Promise<string> {
  const options = new URLSearchParams({ name: file.name, public: String(isPublic) });
  const response = await fetchApi(`/import?${options}`, { method: 'POST', body: file });
  return ((await response.json()) as { taskId: string }).taskId;
}

function Imported({ report }: { report: ImportReport }): ReactNode {
  return (
    <>
      <ImportSummary report={report}>
        {report.stored} of {report.rows} added
      </ImportSummary>
      <FirstGathering />
    </>
  );
}

export function StartScreen(): ReactNode {
  const form = useForm({ initialValues: { address: '', isPublic: false } });
  const { address, isPublic } = form.values;
  const adding = useAction(
    async (file: File | undefined) => (file ? upload(file, isPublic) : addSite(address, isPublic)),
    { onError() {}, onSuccess: () => form.setFieldValue('address', '') },
  );
  const isFindingFeed = adding.isPending && !adding.variables;
  return (
    <Box maw={720} mx="auto">
      <PageHeader
        title="Start gathering"
        description="Name a site, and Gleaner finds its feed or reads its pages. After that it looks for news twice an hour."
      />
      <Card padding="lg">
        <form onSubmit={form.onSubmit(() => adding.mutate(undefined))}>
          <Group align="flex-end" gap="xs">
            <TextInput
              label="Site or feed address"
              placeholder="example.org"
              size="md"
              flex="1 1 14rem"
              inputMode="url"
              autoCapitalize="none"
              required
              withAsterisk={false}
              autoFocus
              {...form.getInputProps('address')}
            />
            <Button type="submit" size="md" loading={isFindingFeed}>
              Gather
            </Button>
          </Group>
        </form>
        <Divider label="or" my="md" />
        <Dropzone
          multiple={false}
          loading={adding.isPending && !isFindingFeed}
          onDrop={([file]) => file && adding.mutate(file)}
          inputProps={{ 'aria-label': 'OPML file' }}
        >
          <Stack align="center" ta="center" gap={4} py="sm">
            <FileUp size={24} />
            <Text fw={500}>Drop an OPML file, or choose one</Text>
            <Text size="sm" c="dimmed">
              Any feed reader exports one. Its folders become categories.
            </Text>
          </Stack>
        </Dropzone>
        <Checkbox
          mt="md"
          label="Let visitors read what is gathered"
          description="Otherwise only staff see it."
          {...form.getInputProps('isPublic', { type: 'checkbox' })}
        />
        {isFindingFeed && (
          <Text size="sm" mt="md" role="status">
            Looking for the site’s feed…
          </Text>
        )}
        {adding.error && (
          <Alert color="red" mt="md" title="Nothing was added">
            {adding.error.message}
          </Alert>
        )}
        {adding.isSuccess &&
          (adding.data ? (
            <Box mt="md">
              <TaskProgress id={adding.data} label="Reading the file">
                {({ result }) => <Imported report={result as ImportReport} />}
              </TaskProgress>
            </Box>
          ) : (
            <FirstGathering />
          ))}
      </Card>
      <Text size="sm" c="dimmed" mt="sm">
        For a scholarly service, a login or a proxy, use the{' '}
        <Anchor component={Link} to="/admin/sources/new" inherit underline="always">
          full form
        </Anchor>
        .
      </Text>
      <NewestArticles />
    </Box>
  );
}
