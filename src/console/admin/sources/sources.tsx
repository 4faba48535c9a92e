import { Button } from '@mantine/core';
import { Plus, Rss } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePages } from '../../api/hooks.js';
import { EnumFilter } from '../../shared/enum-select.js';
import { countOf } from '../../shared/format.js';
import { PageHeader } from '../../shared/page-header.js';
import { Paged } from '../../shared/paged.js';
import { Named, RecordTable } from '../../shared/record-table.js';
import { StateBadge } from '../../shared/state-badge.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { oneOf, useFilters } from '../../shared/use-filters.js';
import { SourceActions } from './source-actions.js';
import { Sources } from './sources.generated.js';

const HEALTHS = ['HEALTHY', 'FAILING', 'QUIET', 'PAUSED'] as const;

export function SourcesScreen(): ReactNode {
  const [filters, setFilters] = useFilters('health');
  const health = oneOf(filters.health, HEALTHS);
  const pages = usePages(Sources, { health }, (data) => data.sources, {
    refresh: 'live',
    keepPrevious: true,
    pollMs: 15_000,
  });
  const empty = health ? (
    <Empty icon={Rss} title={`No source is ${health.toLowerCase()}`} />
  ) : (
    <Empty
      icon={Rss}
      title="No sources yet"
      action={
        <Button component={Link} to="/admin/start">
          Get started
        </Button>
      }
    >
      A site’s address or an OPML file is enough to begin.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Sources" description={pages.data && countOf(pages.data.totalCount, 'source')}>
        <EnumFilter
          label="Health"
          values={HEALTHS}
          value={health}
          onChange={(value) => setFilters({ health: value })}
        />
        <Button component={Link} to="/admin/start" variant="default">
          Import OPML
        </Button>
        <Button component={Link} to="/admin/sources/new" leftSection={<Plus size={16} />}>
          Add source
        </Button>
      </PageHeader>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => (
          <RecordTable
            label="Sources"
            rows={nodes}
            columns={{
              Source: ({ id, name, adapter, url, lastError }) => (
                <Named
                  name={<Link to={`/admin/sources/${id}`}>{name}</Link>}
                  detail={`${adapter} · ${url}`}
                  error={lastError}
                />
              ),
              Health: (source) => source.health && <StateBadge state={source.health} />,
              Readers: (source) => (source.public ? 'Everybody' : 'Staff'),
              'Last run': ({ lastRunAt }) => (lastRunAt ? <Time value={lastRunAt} relative /> : 'Never'),
              'Next run': ({ nextRunAt }) => nextRunAt && <Time value={nextRunAt} relative />,
            }}
            actions={(source) => <SourceActions source={source} />}
          />
        )}
      </Paged>
    </>
  );
}
