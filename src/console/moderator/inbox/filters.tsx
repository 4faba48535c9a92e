import { Button, CloseButton, Group, Menu, Text, TextInput } from '@mantine/core';
import { ChevronDown, Search } from 'lucide-react';
import { useEffect, useRef, type FormEvent, type ReactNode } from 'react';
import { useQuery } from '../../api/hooks.js';
import { formatNumber, labelOf, languageName } from '../../shared/format.js';
import { useFilters } from '../../shared/use-filters.js';
import { PERIODS } from '../parts/choices.js';
import { useKeys } from '../parts/use-keys.js';
import { ViewSwitch } from '../parts/view-switch.js';
import { InboxFacets, InboxSearchFacets } from './inbox.generated.js';
import { VIEWS, type Inbox } from './use-inbox.js';

interface FacetProps {
  label: string;
  values: { value: string; label: string; count?: number }[] | null | undefined;
  chosen: string | undefined;
  nameOf?: (label: string) => string;
  onChoose(value: string | null): void;
}

function Facet({ label, values, chosen, nameOf = String, onChoose }: FacetProps): ReactNode {
  const current = values?.find(({ value }) => value === chosen);
  return (
    <Menu position="bottom-start" shadow="md" withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button
          size="xs"
          px="xs"
          maw={200}
          variant={chosen ? 'light' : 'default'}
          rightSection={<ChevronDown size={13} />}
        >
          {current ? nameOf(current.label) : label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah={360} miw={180} maw={320} style={{ overflowY: 'auto' }}>
        <Menu.Item onClick={() => onChoose(null)}>Any {label.toLowerCase()}</Menu.Item>
        {values?.map(({ value, label: name, count }) => (
          <Menu.Item
            key={value}
            onClick={() => onChoose(value)}
            rightSection={
              count && (
                <Text span size="xs" c="dimmed">
                  {formatNumber(count)}
                </Text>
              )
            }
          >
            {nameOf(name)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function InboxFilters({ inbox: { query, filter, view } }: { inbox: Inbox }): ReactNode {
  const [chosen, setFilters] = useFilters(
    'q',
    'show',
    'category',
    'source',
    'language',
    'tone',
    'days',
    'item',
    'report',
  );
  const narrow: typeof setFilters = (changes) => setFilters({ ...changes, item: null, report: null });
  const options = { refresh: 'live', keepPrevious: true } as const;
  const ofAll = useQuery(InboxFacets, { filter }, { ...options, enabled: !query });
  const ofMatches = useQuery(
    InboxSearchFacets,
    { query: query ?? '', filter },
    { ...options, enabled: !!query },
  );
  const facets = query ? ofMatches.data?.search : ofAll.data;

  const box = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => box.current?.select() });
  useEffect(() => {
    if (box.current) box.current.value = query ?? '';
  }, [query]);
  function search(event: FormEvent): void {
    event.preventDefault();
    narrow({ q: box.current?.value.trim() });
    // The keys go back to the list.
    box.current?.blur();
  }

  return (
    <Group gap={6} mb="sm">
      <form role="search" onSubmit={search} style={{ flex: '1 1 13rem' }}>
        <TextInput
          ref={box}
          size="xs"
          aria-label="Search the inbox"
          placeholder="Search"
          enterKeyHint="search"
          leftSection={<Search size={14} />}
          rightSection={
            query && (
              <CloseButton size="sm" aria-label="Clear the search" onClick={() => narrow({ q: null })} />
            )
          }
          onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        />
      </form>
      <ViewSwitch label="Show" views={VIEWS} value={view} onChange={(show) => narrow({ show })} />
      <Facet
        label="Category"
        values={facets?.category}
        chosen={chosen.category}
        onChoose={(category) => narrow({ category })}
      />
      <Facet
        label="Source"
        values={facets?.source}
        chosen={chosen.source}
        onChoose={(source) => narrow({ source })}
      />
      <Facet
        label="Language"
        values={facets?.language}
        nameOf={languageName}
        chosen={chosen.language}
        onChoose={(language) => narrow({ language })}
      />
      <Facet
        label="Tone"
        values={facets?.tone}
        nameOf={labelOf}
        chosen={chosen.tone}
        onChoose={(tone) => narrow({ tone })}
      />
      <Facet label="Date" values={PERIODS} chosen={chosen.days} onChoose={(days) => narrow({ days })} />
    </Group>
  );
}
