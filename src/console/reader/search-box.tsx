import { Autocomplete, Button, Group } from '@mantine/core';
import { useDebouncedValue, useDidUpdate, useDisclosure, useHotkeys } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useRef, useState, type FormEvent, type ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { ReaderCompletions } from './search.generated.js';

const PAUSE_MS = 150;

interface Props {
  query: string;
  onSearch: (query: string) => void;
}

export function SearchBox({ query, onSearch }: Props): ReactNode {
  const [text, setText] = useState(query);
  const [isOpen, list] = useDisclosure();
  const [settled] = useDebouncedValue(text, PAUSE_MS);
  const input = useRef<HTMLInputElement>(null);
  useDidUpdate(() => setText(query), [query]);
  useHotkeys([['/', () => input.current?.select()]]);

  const isTyping = isOpen && settled.trim().length > 1;
  const { data } = useQuery(ReaderCompletions, { text: settled }, { enabled: isTyping });
  const completions = isTyping ? [...new Set(data?.searchCompletions)] : [];

  function submit(event: FormEvent): void {
    event.preventDefault();
    list.close();
    onSearch(text.trim());
  }

  return (
    <form role="search" onSubmit={submit}>
      <Group gap="xs" wrap="nowrap" mb="md">
        <Autocomplete
          ref={input}
          aria-label="Search the articles"
          placeholder="Search the articles"
          enterKeyHint="search"
          size="md"
          flex={1}
          maxLength={4000}
          leftSection={<Search size={18} />}
          clearable
          clearButtonProps={{ 'aria-label': 'Clear the search' }}
          onClear={() => onSearch('')}
          value={text}
          onChange={setText}
          data={completions}
          filter={({ options }) => options}
          dropdownOpened={isOpen}
          onDropdownOpen={list.open}
          onDropdownClose={list.close}
          onOptionSubmit={onSearch}
          openOnFocus={false}
        />
        <Button type="submit" size="md">
          Search
        </Button>
      </Group>
    </form>
  );
}
