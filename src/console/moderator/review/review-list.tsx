import { Badge } from '@mantine/core';
import { FileCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../../api/hooks.js';
import { PageHeader } from '../../shared/page-header.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { useFilters } from '../../shared/use-filters.js';
import { FOLLOWING } from '../parts/following.js';
import { Panel, Row } from '../parts/panel.js';
import { viewOf, ViewSwitch } from '../parts/view-switch.js';
import { WrittenArticles } from './review.generated.js';

const VIEWS = {
  SUBMITTED: 'Submitted',
  SCHEDULED: 'Scheduled',
  PUBLISHED: 'Published',
  DRAFT: 'Draft',
  REJECTED: 'Rejected',
};

export function ReviewListScreen(): ReactNode {
  const [filters, setFilters] = useFilters('status');
  const status = viewOf(VIEWS, filters.status);
  const pages = usePages(WrittenArticles, { status }, (data) => data.articles, FOLLOWING);
  const empty = (
    <Empty icon={FileCheck} title={`No ${status.toLowerCase()} articles`}>
      Authors write from the digests that you hand out on the board.
    </Empty>
  );
  return (
    <>
      <PageHeader title="Review" description="What the newsroom’s authors have written">
        <ViewSwitch
          label="Status"
          views={VIEWS}
          value={status}
          onChange={(value) => setFilters({ status: value })}
        />
      </PageHeader>
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => (
          <Panel>
            {nodes.map(
              ({ id, title, language, byline, updatedAt, assignment, scheduledFor, uniqueness, price }) => (
                <Row
                  key={id}
                  title={title}
                  lang={language}
                  to={`/newsroom/review/${id}`}
                  facts={
                    <>
                      {byline} · <Time value={updatedAt} relative />
                      {assignment && ` · for ${assignment.digest.title}`}
                    </>
                  }
                >
                  {scheduledFor && (
                    <Badge color="blue">
                      <Time value={scheduledFor} />
                    </Badge>
                  )}
                  {price && <Badge>{price.formatted}</Badge>}
                  {uniqueness !== null && <Badge color="gray">{Math.round(uniqueness * 100)}% unique</Badge>}
                </Row>
              ),
            )}
          </Panel>
        )}
      </Paged>
    </>
  );
}
