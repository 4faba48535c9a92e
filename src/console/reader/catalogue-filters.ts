import { oneOf, useFilters } from '../shared/use-filters.js';
import type { ArticleFilter } from './catalogue.generated.js';

const NARROWING = ['category', 'source', 'entity', 'language', 'tone', 'year', 'origin'] as const;

export type FilterName = (typeof NARROWING)[number];

export const NO_FILTERS = Object.fromEntries(NARROWING.map((name) => [name, null]));

interface CatalogueFilters {
  values: Record<FilterName | 'q' | 'order', string | undefined>;
  set: (changes: Partial<Record<FilterName | 'q' | 'order', string | null>>) => void;
  /** The same, as the API takes it. */
  filter: ArticleFilter;
  isNarrowed: boolean;
}

/** What the catalogue's address says is wanted. */
export function useCatalogueFilters(): CatalogueFilters {
  const [values, set] = useFilters('q', 'order', ...NARROWING);
  const year = values.year?.match(/^\d{4}$/)?.[0];
  const filter = {
    categoryId: values.category,
    sourceId: values.source,
    entityId: values.entity,
    language: values.language,
    tonality: oneOf(values.tone, ['POSITIVE', 'NEUTRAL', 'NEGATIVE']),
    origin: oneOf(values.origin, ['GATHERED', 'WRITTEN']),
    from: year && `${year}-01-01T00:00:00Z`,
    to: year && `${year}-12-31T23:59:59.999Z`,
  };
  return { values, set, filter, isNarrowed: NARROWING.some((name) => values[name]) };
}

export function searchPath(query: string): string {
  return `/?${new URLSearchParams({ q: query })}`;
}
