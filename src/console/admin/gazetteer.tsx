import { Button, Card, FileButton, MultiSelect, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { BookA, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useAction, useMutation, usePages, useQuery } from '../api/hooks.js';
import { changedFields } from '../shared/changed-fields.js';
import { DialogForm, openDialog } from '../shared/dialog-form.js';
import { optionsOf } from '../shared/enum-select.js';
import { FilterInput } from '../shared/filter-input.js';
import { countOf, labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable, RowMenu } from '../shared/record-table.js';
import { Empty } from '../shared/states.js';
import { useFilters } from '../shared/use-filters.js';
import { confirmDeletion } from './confirm-deletion.js';
import {
  AddGazetteerEntry,
  DeleteGazetteerEntry,
  Gazetteer,
  GazetteerBacklog,
  GazetteerTypes,
  ImportGazetteer,
  UpdateGazetteerEntry,
  type GazetteerListed,
} from './gazetteer.generated.js';
import { ImportSummary } from './import-summary.js';

/** The API replaces an entry whole, so the changes go on top of what it holds now. */
async function changeEntry(
  { id, name }: GazetteerListed,
  changes: Partial<GazetteerListed>,
): Promise<unknown> {
  let after: string | null = null;
  do {
    const { gazetteer }: Gazetteer = await request(Gazetteer, { name, after });
    const stored = gazetteer.nodes.find((entry) => entry.id === id);
    if (stored) {
      const input = { name: stored.name, aliases: stored.aliases, types: stored.types, ...changes };
      return request(UpdateGazetteerEntry, { id, input });
    }
    after = gazetteer.pageInfo.hasNextPage ? gazetteer.pageInfo.endCursor : null;
  } while (after);
  throw new Error(`Somebody has renamed or deleted ${name} meanwhile.`);
}

function EntryForm({ entry }: { entry?: GazetteerListed }): ReactNode {
  const types = useQuery(GazetteerTypes, {}).data?.entityTypes.map(({ name }) => name) ?? [];
  const form = useForm({
    initialValues: { name: entry?.name ?? '', aliases: entry?.aliases ?? [], types: entry?.types ?? [] },
  });
  const input = form.values;
  const save = (): Promise<unknown> =>
    entry
      ? changeEntry(entry, changedFields(form.getInitialValues(), input))
      : request(AddGazetteerEntry, { input });
  return (
    <DialogForm action="Save" save={save}>
      <TextInput
        label="Name"
        description="Inflected forms are found too."
        required
        data-autofocus
        {...form.getInputProps('name')}
      />
      <MultiSelect label="Types" searchable data={optionsOf(types)} {...form.getInputProps('types')} />
      <TagsInput
        label="Aliases"
        description="In any language. Enter adds one."
        splitChars={[]}
        {...form.getInputProps('aliases')}
      />
    </DialogForm>
  );
}

/** Read leniently, a file in another encoding would fill the gazetteer with garbled names. */
async function readUtf8(file: File): Promise<string> {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not in UTF-8. Save it as “CSV UTF-8”.`);
  }
}

export function GazetteerScreen(): ReactNode {
  const [{ q }, setFilters] = useFilters('q');
  const pages = usePages(Gazetteer, { name: q }, (data) => data.gazetteer, { keepPrevious: true });
  const backlog = useQuery(
    GazetteerBacklog,
    {},
    { pollMs: (data) => Boolean(data?.articlesAwaitingAnnotation) && 2000 },
  ).data?.articlesAwaitingAnnotation;
  const remove = useMutation(DeleteGazetteerEntry);
  const importing = useAction(
    async (file: File) => (await request(ImportGazetteer, { content: await readUtf8(file) })).importGazetteer,
  );
  const empty = (
    <Empty icon={BookA} title={q ? 'No entry has that name' : 'No entries of your own yet'}>
      Add the people, places and organisations of your beat, or import a CSV file with the columns name, types
      and aliases.
    </Empty>
  );
  return (
    <>
      <PageHeader
        title="Gazetteer"
        description={
          backlog
            ? `${countOf(backlog, 'article')} still to be checked against it`
            : 'Names to recognise, besides the built-in ones.'
        }
      >
        <FilterInput label="Find a name" value={q} onChange={(value) => setFilters({ q: value })} />
        <FileButton
          key={importing.submittedAt}
          accept=".csv,text/csv"
          onChange={(file) => file && importing.mutate(file)}
        >
          {(props) => (
            <Button variant="default" loading={importing.isPending} {...props}>
              Import CSV
            </Button>
          )}
        </FileButton>
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('Add an entry', <EntryForm />)}>
          Add entry
        </Button>
      </PageHeader>
      {importing.data && (
        <Card mb="md">
          <ImportSummary report={importing.data}>{importing.data.saved} saved</ImportSummary>
        </Card>
      )}
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => (
          <RecordTable
            label="Gazetteer"
            rows={nodes}
            columns={{
              Name: ({ name, aliases }) => <Named name={name} detail={aliases.join(' · ')} />,
              Types: ({ types }) => types.map(labelOf).join(', '),
            }}
            actions={(entry) => (
              <RowMenu
                name={entry.name}
                items={{
                  Edit: () => openDialog(`Edit ${entry.name}`, <EntryForm entry={entry} />),
                  Delete: () =>
                    confirmDeletion(entry.name, 'Articles are checked again without it.', () =>
                      remove.mutate({ id: entry.id }),
                    ),
                }}
              />
            )}
          />
        )}
      </Paged>
    </>
  );
}
