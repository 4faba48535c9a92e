import type { ComboboxItem } from '@mantine/core';
import { useQuery } from '../../api/hooks.js';
import { DAY_MS } from '../../shared/time.js';
import { CategoryChoices, DigestChoices } from './choices.generated.js';

export const PERIODS = [
  { value: '1', label: 'Last 24 hours' },
  { value: '7', label: 'Last 7 days' },
  { value: '30', label: 'Last 30 days' },
];

export function daysAgo(days: number): string {
  return new Date(Date.now() - days * DAY_MS).toISOString();
}

export function useCategoryChoices(): ComboboxItem[] {
  const categories = useQuery(CategoryChoices, {}).data?.categories ?? [];
  return categories.map(({ id, path }) => ({ value: id, label: path.join(' › ') }));
}

/** The newest digests. */
export function useDigestChoices(): ComboboxItem[] {
  const digests = useQuery(DigestChoices, {}).data?.digests.nodes ?? [];
  return digests.map(({ id, title }) => ({ value: id, label: title }));
}
