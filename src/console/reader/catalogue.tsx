import { Box, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePages, useQuery } from '../api/hooks.js';
import { ArticleRow } from '../shared/article-row.js';
import { countOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Empty } from '../shared/states.js';
import { useFilters } from '../shared/use-filters.js';
import { Catalogue, CatalogueCategories } from './catalogue.generated.js';

export function CatalogueScreen(): ReactNode {
  const [{ category }, setFilters] = useFilters('category');
  const categories = useQuery(CatalogueCategories, {}).data?.categories ?? [];
  const pages = usePages(Catalogue, { filter: { categoryId: category } }, (data) => data.articles, {
    refresh: 'live',
    keepPrevious: true,
  });
  const empty = (
    <Empty title={category ? 'Nothing in this category yet' : 'No articles yet'}>
      Articles appear here as soon as they are gathered or published.
    </Empty>
  );

  return (
    <Box maw={820} mx="auto">
      <PageHeader
        title="Catalogue"
        description={pages.data && `${countOf(pages.data.totalCount, 'article')}, newest first`}
      >
        <Select
          aria-label="Category"
          placeholder="All categories"
          searchable
          clearable
          data={categories.map(({ id, path }) => ({ value: id, label: path.join(' › ') }))}
          value={category ?? null}
          onChange={(value) => setFilters({ category: value })}
        />
      </PageHeader>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => nodes.map((article) => <ArticleRow key={article.id} article={article} />)}
      </Paged>
    </Box>
  );
}
