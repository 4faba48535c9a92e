import { Box, Button, Group, MultiSelect, Stack, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { Check, GraduationCap } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { request } from '../api/client.js';
import { useAction, useMutation, useQuery } from '../api/hooks.js';
import { hasRole, useUser } from '../api/session.js';
import { countOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Named } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty, Loaded } from '../shared/states.js';
import { formatDate } from '../shared/time.js';
import { useFilters } from '../shared/use-filters.js';
import {
  SaveFoundWorks,
  ScheduleSearch,
  SearchableServices,
  SearchServices,
  type FoundWork,
  type SearchServicesVariables,
} from './scholarly-search.generated.js';

const AUTHORS_SHOWN = 4;

function Work({ work, children }: { work: FoundWork; children: ReactNode }): ReactNode {
  const { title, url, authors, venue, publishedAt, datePrecision, origins } = work;
  const names =
    authors.slice(0, AUTHORS_SHOWN).join(', ') + (authors.length > AUTHORS_SHOWN ? ' and others' : '');
  const facts = [
    names,
    venue,
    publishedAt && formatDate(publishedAt, datePrecision ?? 'DAY'),
    ...new Set(origins.map(({ adapter }) => adapter)),
  ];
  return (
    <Group
      component="article"
      align="flex-start"
      wrap="nowrap"
      py="sm"
      style={{ borderTop: '1px solid var(--hairline)' }}
    >
      <Box flex={1} miw={0}>
        <Named
          name={
            url ? (
              <a href={url} target="_blank" rel="noopener noreferrer">
                {title}
              </a>
            ) : (
              title
            )
          }
          detail={facts.filter(Boolean).join(' · ')}
        />
        <Text size="sm" c="dimmed" lineClamp={2} mt={4}>
          {work.text}
        </Text>
      </Box>
      {children}
    </Group>
  );
}

function Results({ search }: { search: SearchServicesVariables }): ReactNode {
  const query = useQuery(SearchServices, search, { refresh: 'never' });
  const isAdmin = hasRole(useUser(), 'ADMIN');
  // By reference, the id of each saved work's article; null for one that a moderator has deleted.
  const [saved, setSaved] = useState<Record<string, string | null>>({});
  const save = useAction(async (references: string[]) => {
    const { saveSearchResults: articles } = await request(SaveFoundWorks, { references });
    const ids = Object.fromEntries(
      references.map((reference, index) => [reference, articles[index]?.id ?? null]),
    );
    setSaved((earlier) => ({ ...earlier, ...ids }));
  });
  const schedule = useMutation(ScheduleSearch, { success: 'The search is now among the sources.' });

  function actionFor({ reference }: FoundWork): ReactNode {
    const id = saved[reference];
    if (id === null) return <StateBadge state="DELETED" />;
    if (id) {
      return (
        <Button
          size="xs"
          variant="light"
          component={Link}
          to={`/read/${id}`}
          leftSection={<Check size={13} />}
        >
          Saved
        </Button>
      );
    }
    return (
      <Button
        size="xs"
        variant="default"
        loading={save.isPending && save.variables.includes(reference)}
        onClick={() => save.mutate([reference])}
      >
        Save
      </Button>
    );
  }
  return (
    <Loaded query={query}>
      {({ searchSources: { results, sources, totalCount } }) => (
        <>
          <Stack gap={4} mb="md">
            {sources.map(({ name, status, found, error }, index) => (
              <Text key={index} size="xs" c={status === 'OK' ? 'dimmed' : 'var(--mantine-color-error)'}>
                <b>{name}</b>: {error ?? countOf(found, 'result')}
              </Text>
            ))}
          </Stack>
          <Group gap="xs" mb="sm">
            <Text size="sm" fw={600} mr="auto" role="status">
              {results.length < totalCount && `The best ${results.length} of `}
              {countOf(totalCount, 'work')}
            </Text>
            {isAdmin && (
              <Button
                size="xs"
                variant="default"
                loading={schedule.isPending}
                disabled={schedule.isSuccess}
                onClick={() => schedule.mutate(search)}
              >
                Keep gathering this search
              </Button>
            )}
            {results.length > 0 && (
              <Button
                size="xs"
                variant="default"
                loading={save.isPending}
                onClick={() => save.mutate(results.map(({ reference }) => reference))}
              >
                Save all
              </Button>
            )}
          </Group>
          {results.length === 0 && (
            <Empty title="Nothing was found">Try fewer words, or other services.</Empty>
          )}
          {results.map((work) => (
            <Work key={work.reference} work={work}>
              {actionFor(work)}
            </Work>
          ))}
        </>
      )}
    </Loaded>
  );
}

function SearchForm({
  query,
  adapters,
  onSearch,
}: {
  query: string;
  adapters: string[];
  onSearch: (query: string, adapters: string[]) => void;
}): ReactNode {
  const services =
    useQuery(SearchableServices, {}).data?.adapters.filter(({ searchable }) => searchable) ?? [];
  const form = useForm({ initialValues: { query, adapters } });
  return (
    <form onSubmit={form.onSubmit((values) => onSearch(values.query.trim(), values.adapters))}>
      <Group align="flex-end" gap="xs" mb="md">
        <TextInput
          label="Keywords"
          autoFocus
          type="search"
          required
          withAsterisk={false}
          flex="2 1 16rem"
          {...form.getInputProps('query')}
        />
        <MultiSelect
          label="Services"
          placeholder={form.values.adapters.length > 0 ? undefined : 'All'}
          flex="1 1 10rem"
          data={services.map(({ name }) => name)}
          {...form.getInputProps('adapters')}
        />
        <Button type="submit">Search</Button>
      </Group>
    </form>
  );
}

export function ScholarlySearchScreen(): ReactNode {
  const [{ q = '', services }, setFilters] = useFilters('q', 'services');
  const adapters = services?.split(',');
  return (
    <Box maw={900} key={`${q} ${services}`}>
      <PageHeader
        title="Scholarly search"
        description="Asks several services at once, and lists each work once."
      />
      <SearchForm
        query={q}
        adapters={adapters ?? []}
        onSearch={(query, chosen) => setFilters({ q: query, services: chosen.join(',') })}
      />
      {q ? (
        <Results search={{ query: q, adapters }} />
      ) : (
        <Empty icon={GraduationCap} title="Search the literature">
          Nothing is stored until you save it. Saved works are for staff to read.
        </Empty>
      )}
    </Box>
  );
}
