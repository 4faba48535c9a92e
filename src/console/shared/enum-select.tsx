import { NativeSelect } from '@mantine/core';
import type { ReactNode } from 'react';
import { labelOf } from './format.js';

export function optionsOf(values: readonly string[]): { value: string; label: string }[] {
  return values.map((value) => ({ value, label: labelOf(value) }));
}

interface Props {
  label: string;
  values: readonly string[];
  value: string | undefined;
  onChange(value: string): void;
}

/** Narrows a list to one value of an enum, or to none. */
export function EnumFilter({ label, values, value = '', onChange }: Props): ReactNode {
  return (
    <NativeSelect
      aria-label={label}
      data={[{ value: '', label: `Any ${label.toLowerCase()}` }, ...optionsOf(values)]}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    />
  );
}
