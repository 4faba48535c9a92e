import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { formatNumber } from '../shared/format.js';
import { ReaderNarrowingTerms, type ReaderNarrowingTermsVariables } from './search.generated.js';

interface Props extends ReaderNarrowingTermsVariables {
  /** Gets the search with the word added. */
  onChoose: (query: string) => void;
}

/** They are an extra, so nothing is shown while they load or if they fail. */
export function NarrowingTerms({ query, filter, onChoose }: Props): ReactNode {
  const terms = useQuery(ReaderNarrowingTerms, { query, filter }).data?.narrowingTerms ?? [];
  if (terms.length === 0) return null;
  return (
    <Group role="group" aria-label="Narrow by a word" gap={6} mb="md">
      <Text size="sm" c="dimmed" mr={4}>
        Narrow by
      </Text>
      {terms.map((term) => (
        <Button
          key={term.word}
          variant="default"
          size="compact-sm"
          radius="xl"
          px="sm"
          fw={500}
          onClick={() => onChoose(term.query)}
        >
          {term.word}
          <Text span size="xs" c="dimmed" ml={6}>
            {formatNumber(term.count)}
          </Text>
        </Button>
      ))}
    </Group>
  );
}
