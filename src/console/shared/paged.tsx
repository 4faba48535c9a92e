import { Button, Center } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Connection, Pages } from '../api/hooks.js';
import { Loaded } from './states.js';

interface Props<List extends Connection> {
  pages: Pages<List>;
  empty: ReactNode;
  children: (list: List) => ReactNode;
  /** Puts a list that is not empty, with its button, into a layout. */
  frame?: (list: ReactNode) => ReactNode;
}

/** Shows what `usePages` has loaded, with a button for the next page. */
export function Paged<List extends Connection>({
  pages,
  empty,
  children,
  frame = (list) => list,
}: Props<List>): ReactNode {
  const more = pages.hasNextPage && (
    <Center my="lg">
      <Button variant="default" loading={pages.isFetchingNextPage} onClick={() => void pages.fetchNextPage()}>
        Show more
      </Button>
    </Center>
  );
  return (
    <Loaded query={pages}>
      {(list) =>
        list.nodes.length === 0 && !more
          ? empty
          : frame(
              <>
                {children(list)}
                {more}
              </>,
            )
      }
    </Loaded>
  );
}
