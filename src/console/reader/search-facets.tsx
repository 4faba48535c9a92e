import { Box, Button, NavLink, Stack, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { formatNumber, labelOf, languageName } from '../shared/format.js';
import { useCatalogueFilters } from './catalogue-filters.js';
import classes from './reader.module.css';
import { ReaderFacets, type ReaderFacetValue } from './search.generated.js';

const FACETS = [
  { name: 'category', title: 'Category' },
  { name: 'source', title: 'Source' },
  { name: 'entity', title: 'Mentions' },
  { name: 'language', title: 'Language' },
  { name: 'tone', title: 'Tone' },
  { name: 'year', title: 'Year' },
] as const;

function nameOf(facet: string, { value, label }: ReaderFacetValue): string {
  if (facet === 'tone') return labelOf(value);
  if (facet === 'language') return languageName(value);
  return label;
}

export function SearchFacets({ query }: { query: string }): ReactNode {
  const { values, set, filter } = useCatalogueFilters();
  const [isOpen, { toggle }] = useDisclosure();
  const { data } = useQuery(ReaderFacets, { query, filter }, { refresh: 'live', keepPrevious: true });
  // A value that every match has would narrow nothing.
  const facets = FACETS.map((facet) => ({ ...facet, options: data?.search[facet.name] ?? [] })).filter(
    ({ name, options }) =>
      options.some(({ value, count }) => value === values[name] || count !== data?.search.totalCount),
  );
  if (facets.length === 0) return null;

  return (
    <aside aria-label="Filters">
      <Button
        hiddenFrom="lg"
        variant="default"
        size="xs"
        leftSection={<SlidersHorizontal size={14} />}
        aria-expanded={isOpen}
        onClick={toggle}
      >
        Filters
      </Button>
      <Stack gap="md" mt={6} visibleFrom={isOpen ? undefined : 'lg'}>
        {facets.map(({ name, title, options }) => (
          <Box key={name} role="group" aria-label={title}>
            <Text size="xs" fw={600} c="dimmed" px={8} mb={2} aria-hidden>
              {title}
            </Text>
            {options.map((option) => {
              const isChosen = values[name] === option.value;
              return (
                <NavLink
                  key={option.value}
                  component="button"
                  className={classes.facet}
                  label={nameOf(name, option)}
                  rightSection={<Text size="xs">{formatNumber(option.count)}</Text>}
                  noWrap
                  active={isChosen}
                  aria-pressed={isChosen}
                  onClick={() => set({ [name]: isChosen ? null : option.value })}
                />
              );
            })}
          </Box>
        ))}
      </Stack>
    </aside>
  );
}
