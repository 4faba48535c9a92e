import { Badge, Box } from '@mantine/core';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePages } from '../api/hooks.js';
import { countOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { Buy } from './buy.js';
import { IssueDownloads } from './issue-downloads.js';
import { ReaderIssues } from './issues.generated.js';
import { ItemCard } from './item-card.js';

const POLL_MS = 30_000;

function IssueCard({ issue }: { issue: ReaderIssues['periodicals']['nodes'][number] }): ReactNode {
  const { id, price, isLocked } = issue;
  const details = (
    <>
      <Time value={issue.date} precision="DAY" /> · {countOf(issue.articleCount, 'article')}
      {!issue.ready && ' · its images are still being fetched'}
      {isLocked && <div>Until you buy it, a download holds only headlines and briefs.</div>}
    </>
  );
  return (
    <ItemCard
      title={issue.title}
      badge={price && isLocked && <Badge>{price.formatted}</Badge>}
      details={details}
    >
      {isLocked && <Buy periodicalId={id} price={price} />}
      <IssueDownloads issue={issue} />
    </ItemCard>
  );
}

export function IssuesScreen(): ReactNode {
  const pages = usePages(ReaderIssues, {}, (data) => data.periodicals, { pollMs: POLL_MS });
  const empty = (
    <Empty icon={BookOpen} title="No issues yet">
      They appear here when the editors publish them.
    </Empty>
  );
  return (
    <Box maw={820} mx="auto">
      <PageHeader
        title="Periodicals"
        description="Issues to read offline: EPUB for an e-reader, or zipped HTML for any browser."
      />
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => nodes.map((issue) => <IssueCard key={issue.id} issue={issue} />)}
      </Paged>
    </Box>
  );
}
