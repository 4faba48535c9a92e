import { TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import type { ReactNode } from 'react';

interface Props {
  label: string;
  value: string | undefined;
  onChange(value: string): void;
}

/** Words that narrow a list, once Enter is pressed or the field is emptied. */
export function FilterInput({ label, value = '', onChange }: Props): ReactNode {
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      defaultValue={value}
      ref={(input) => {
        if (input && input !== document.activeElement) input.value = value;
      }}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && onChange(currentTarget.value.trim())}
      onChange={({ currentTarget }) => currentTarget.value === '' && onChange('')}
    />
  );
}
