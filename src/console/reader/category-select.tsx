import { Select, type SelectProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { CatalogueCategories } from './catalogue.generated.js';

export function CategorySelect(props: SelectProps): ReactNode {
  const categories = useQuery(CatalogueCategories, {}).data?.categories ?? [];
  return (
    <Select
      placeholder="All categories"
      searchable
      clearable
      nothingFoundMessage="No such category"
      data={categories.map(({ id, path }) => ({ value: id, label: path.join(' › ') }))}
      {...props}
    />
  );
}
