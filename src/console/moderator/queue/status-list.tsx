import type { ReactNode } from 'react';
import type { Connection, Pages } from '../../api/hooks.js';
import { Paged } from '../../shared/paged.js';
import { useFilters } from '../../shared/use-filters.js';
import { Panel } from '../parts/panel.js';
import { viewOf, ViewSwitch } from '../parts/view-switch.js';
import { QueueHeader } from './queue-header.js';

/** The status that the address names. */
export function useStatus<Status extends string>(views: Record<Status, string>): Status {
  return viewOf(views, useFilters('status')[0].status);
}

interface Props<List extends Connection> {
  title: string;
  description: string;
  views: Record<string, string>;
  pages: Pages<List>;
  empty: ReactNode;
  children: (node: List['nodes'][number]) => ReactNode;
}

/** A tab of the queue that lists one status at a time. */
export function StatusList<List extends Connection>(props: Props<List>): ReactNode {
  const { title, description, views, pages, empty, children } = props;
  const [, setFilters] = useFilters('status');
  const status = useStatus(views);
  return (
    <>
      <QueueHeader title={title} description={description}>
        <ViewSwitch
          label="Status"
          views={views}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </QueueHeader>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => <Panel>{nodes.map(children)}</Panel>}
      </Paged>
    </>
  );
}
