import { Box, Button, Group, SegmentedControl, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePages } from '../api/hooks.js';
import { ArticleRow } from '../shared/article-row.js';
import { countOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Empty } from '../shared/states.js';
import { NO_FILTERS, useCatalogueFilters } from './catalogue-filters.js';
import { Catalogue } from './catalogue.generated.js';
import { CategorySelect } from './category-select.js';
import { SearchBox } from './search-box.js';
import { SearchResults } from './search-results.js';
import { SubscribeButton } from './subscription-form.js';

const ORIGINS = [
  { value: '', label: 'All' },
  { value: 'WRITTEN', label: 'By our authors' },
];

function NewestArticles(): ReactNode {
  const { values, set, filter, isNarrowed } = useCatalogueFilters();
  const pages = usePages(Catalogue, { filter }, (data) => data.articles, {
    refresh: 'live',
    keepPrevious: true,
  });
  const empty = (
    <Empty title={isNarrowed ? 'Nothing here yet' : 'No articles yet'}>
      Articles appear here as soon as they are gathered or published.
    </Empty>
  );
  return (
    <>
      <Group gap="xs" mb="md">
        <Text size="sm" c="dimmed" mr="auto" role="status">
          {pages.data && `${countOf(pages.data.totalCount, 'article')}, newest first`}
        </Text>
        {isNarrowed && (
          <Button variant="subtle" size="xs" onClick={() => set(NO_FILTERS)}>
            Clear the filters
          </Button>
        )}
        <Group gap="xs" wrap="nowrap">
          <SegmentedControl
            aria-label="Origin"
            size="xs"
            flex="none"
            data={ORIGINS}
            value={filter.origin ?? ''}
            onChange={(origin) => set({ origin })}
          />
          <CategorySelect
            aria-label="Category"
            size="xs"
            value={values.category ?? null}
            onChange={(category) => set({ category })}
          />
        </Group>
      </Group>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => nodes.map((article) => <ArticleRow key={article.id} article={article} />)}
      </Paged>
    </>
  );
}

export function CatalogueScreen(): ReactNode {
  const { values, set, filter } = useCatalogueFilters();
  const query = values.q?.trim() || undefined;
  const { categoryId, sourceId, entityId, language, tonality, origin } = filter;
  return (
    <Box maw={query ? 1040 : 820} mx="auto">
      <PageHeader title={query ? 'Search' : 'Catalogue'}>
        <SubscribeButton interest={{ query, categoryId, sourceId, entityId, language, tonality, origin }} />
      </PageHeader>
      <SearchBox query={query ?? ''} onSearch={(q) => set({ q })} />
      {query ? <SearchResults query={query} /> : <NewestArticles />}
    </Box>
  );
}
