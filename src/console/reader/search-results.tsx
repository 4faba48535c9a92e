import { Anchor, Button, Group, SegmentedControl, Text } from '@mantine/core';
import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../api/hooks.js';
import { ArticleRow } from '../shared/article-row.js';
import { countOf } from '../shared/format.js';
import { Paged } from '../shared/paged.js';
import { Empty } from '../shared/states.js';
import { oneOf } from '../shared/use-filters.js';
import { NO_FILTERS, useCatalogueFilters } from './catalogue-filters.js';
import { NarrowingTerms } from './narrowing-terms.js';
import classes from './reader.module.css';
import { SearchFacets } from './search-facets.js';
import { SearchHit } from './search-hit.js';
import { ReaderSearch } from './search.generated.js';

const ORDERS = [
  { value: '', label: 'Best first' },
  { value: 'DATE', label: 'Newest first' },
];

export function SearchResults({ query }: { query: string }): ReactNode {
  const { values, set, filter, isNarrowed } = useCatalogueFilters();
  const order = oneOf(values.order, ['DATE']);
  const pages = usePages(ReaderSearch, { query, filter, order }, (data) => data.search, {
    refresh: 'live',
    keepPrevious: true,
  });
  const { totalCount, didYouMean, nearest } = pages.data ?? {};

  const empty = (
    <>
      <Empty icon={SearchX} title="Nothing matches">
        {isNarrowed ? 'Try it without the filters.' : 'Try fewer words, or other ones.'}
        {Boolean(nearest?.length) && ' These articles are on the nearest subject.'}
      </Empty>
      {nearest?.map((article) => (
        <ArticleRow key={article.id} article={article} />
      ))}
    </>
  );

  return (
    <div className={classes.columns}>
      <SearchFacets query={query} />
      <div>
        {didYouMean && (
          <Text mb="sm">
            Did you mean{' '}
            <Anchor component="button" fw={600} underline="always" onClick={() => set({ q: didYouMean })}>
              {didYouMean}
            </Anchor>
            ?
          </Text>
        )}
        {query.endsWith('?') && (
          <Text mb="sm">
            <Anchor component={Link} to={`/ask?${new URLSearchParams({ q: query })}`}>
              Ask this as a question
            </Anchor>
          </Text>
        )}
        <Group gap="xs" mb="sm">
          <Text size="sm" c="dimmed" mr="auto" role="status">
            {totalCount !== undefined && countOf(totalCount, 'match', 'matches')}
          </Text>
          {isNarrowed && (
            <Button variant="subtle" size="xs" onClick={() => set(NO_FILTERS)}>
              Clear the filters
            </Button>
          )}
          <SegmentedControl
            aria-label="Order"
            size="xs"
            data={ORDERS}
            value={order ?? ''}
            onChange={(value) => set({ order: value })}
          />
        </Group>
        <NarrowingTerms query={query} filter={filter} onChoose={(q) => set({ q })} />
        <Paged pages={pages} empty={empty}>
          {({ nodes }) => nodes.map((article) => <SearchHit key={article.id} article={article} />)}
        </Paged>
      </div>
    </div>
  );
}
