import { Button, Center } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Connection, Pages } from '../api/hooks.js';
import { Loaded } from './states.js';

interface Props<List extends Connection> {
  pages: Pages<List>;
  empty: ReactNode;
  children: (list: List) => ReactNode;
}

/** Shows what `usePages` has loaded, with a button for the next page. */
export function Paged<List extends Connection>({ pages, empty, children }: Props<List>): ReactNode {
  return (
    <Loaded query={pages}>
      {(list) => (
        <>
          {list.nodes.length === 0 ? empty : children(list)}
          {pages.hasNextPage && (
            <Center mt="lg">
              <Button
                variant="default"
                loading={pages.isFetchingNextPage}
                onClick={() => void pages.fetchNextPage()}
              >
                Show more
              </Button>
            </Center>
          )}
        </>
      )}
    </Loaded>
  );
}
