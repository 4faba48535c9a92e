import { Badge, Box, Button, Group, Select, TagsInput, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { FolderTree, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../api/client.js';
import { useMutation, useQuery } from '../api/hooks.js';
import { changedFields } from '../shared/changed-fields.js';
import { DialogForm, openDialog } from '../shared/dialog-form.js';
import { FilterInput } from '../shared/filter-input.js';
import { PageHeader } from '../shared/page-header.js';
import { Named, RecordTable, RowMenu } from '../shared/record-table.js';
import { Empty, Loaded } from '../shared/states.js';
import { useFilters } from '../shared/use-filters.js';
import {
  CategoryTree,
  CreateCategory,
  DeleteCategory,
  UpdateCategory,
  type CategoryWithRules,
} from './categories.generated.js';
import { confirmDeletion } from './confirm-deletion.js';

const ROWS_SHOWN = 300;
const RULES_SHOWN = 8;

const pathOf = ({ path }: CategoryWithRules): string => path.join(' › ');

function inTreeOrder(one: CategoryWithRules, other: CategoryWithRules): number {
  const parting = one.path.findIndex((name, depth) => name !== other.path[depth]);
  return parting < 0
    ? one.path.length - other.path.length
    : (one.path[parting] ?? '').localeCompare(other.path[parting] ?? '');
}

interface FormProps {
  all: CategoryWithRules[];
  category?: CategoryWithRules;
  parentId?: string | null;
}

function CategoryForm({ all, category, parentId = category?.parent?.id ?? null }: FormProps): ReactNode {
  const form = useForm({
    initialValues: { name: category?.name ?? '', parentId, rules: category?.rules ?? [] },
  });
  const input = form.values;
  const parents = all.filter(({ path }) => !category?.path.every((name, depth) => name === path[depth]));
  const save = (): Promise<unknown> =>
    category
      ? request(UpdateCategory, { id: category.id, input: changedFields(form.getInitialValues(), input) })
      : request(CreateCategory, { input });
  return (
    <DialogForm action="Save" save={save}>
      <TextInput label="Name" required data-autofocus {...form.getInputProps('name')} />
      <Select
        label="Below"
        placeholder="The top"
        searchable
        clearable
        limit={100}
        data={parents.map((each) => ({ value: each.id, label: pathOf(each) }))}
        {...form.getInputProps('parentId')}
      />
      <TagsInput
        label="Rules"
        description="Words or phrases that put an article here, in any inflection. Enter adds one."
        splitChars={[]}
        {...form.getInputProps('rules')}
      />
    </DialogForm>
  );
}

export function CategoriesScreen(): ReactNode {
  const [{ q }, setFilters] = useFilters('q');
  const query = useQuery(CategoryTree, {});
  const remove = useMutation(DeleteCategory);
  const all = query.data?.categories.toSorted(inTreeOrder) ?? [];
  const found = all.filter((category) =>
    pathOf(category)
      .toLowerCase()
      .includes(q?.toLowerCase() ?? ''),
  );
  const add = (parentId?: string): void =>
    openDialog('Add a category', <CategoryForm all={all} parentId={parentId} />);
  return (
    <>
      <PageHeader
        title="Categories"
        description={
          found.length > ROWS_SHOWN
            ? `The first ${ROWS_SHOWN} of ${found.length}. Search for the others.`
            : 'Rules and moderators’ choices sort articles into this tree.'
        }
      >
        <FilterInput label="Find a category" value={q} onChange={(value) => setFilters({ q: value })} />
        <Button leftSection={<Plus size={16} />} onClick={() => add()}>
          Add category
        </Button>
      </PageHeader>
      <Loaded query={query}>
        {() =>
          found.length === 0 ? (
            <Empty icon={FolderTree} title={q ? 'No category has that name' : 'No categories yet'}>
              Add one with a few rules, and stored articles are sorted into it too.
            </Empty>
          ) : (
            <RecordTable
              label="Categories"
              rows={found.slice(0, ROWS_SHOWN)}
              columns={{
                Category: (category) => (
                  <Box pl={q ? 0 : 20 * (category.path.length - 1)}>
                    <Named name={q ? pathOf(category) : category.name} />
                  </Box>
                ),
                Rules: ({ rules }) =>
                  rules?.[0] && (
                    <Group gap={4}>
                      {rules.slice(0, RULES_SHOWN).map((rule) => (
                        <Badge key={rule} color="gray">
                          {rule}
                        </Badge>
                      ))}
                      {rules.length > RULES_SHOWN && `and ${rules.length - RULES_SHOWN} more`}
                    </Group>
                  ),
              }}
              actions={(category) => (
                <RowMenu
                  name={category.name}
                  items={{
                    Edit: () =>
                      openDialog(`Edit ${category.name}`, <CategoryForm all={all} category={category} />),
                    'Add one below': () => add(category.id),
                    Delete: () =>
                      confirmDeletion(category.name, 'Its articles stay.', () =>
                        remove.mutate({ id: category.id }),
                      ),
                  }}
                />
              )}
            />
          )
        }
      </Loaded>
    </>
  );
}
