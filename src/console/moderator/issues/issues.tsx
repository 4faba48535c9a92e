import { ActionIcon, Badge, Button } from '@mantine/core';
import { BookOpen, Download, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages } from '../../api/hooks.js';
import { confirmAction } from '../../shared/confirm.js';
import { openDialog } from '../../shared/dialog-form.js';
import { countOf } from '../../shared/format.js';
import { PageHeader } from '../../shared/page-header.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { formatDate } from '../../shared/time.js';
import { FOLLOWING } from '../parts/following.js';
import { Panel, Row, WithAside } from '../parts/panel.js';
import { PriceForm } from '../parts/price.js';
import { PlansPanel } from '../plans/plans-panel.js';
import { IssueForm } from './issue-form.js';
import { DeleteIssue, IssueList } from './issues.generated.js';

type Issue = IssueList['periodicals']['nodes'][number];

function describeOffer({ public: isPublic, price, articleCount, readerArticleCount }: Issue): string {
  if (!isPublic) return 'staff only';
  if (readerArticleCount === 0) return 'not offered, because none is public';
  const offer = price ? `on sale for ${price.formatted}` : 'free for readers';
  return readerArticleCount < articleCount ? `readers get ${readerArticleCount} · ${offer}` : offer;
}

function IssueRow({ issue }: { issue: Issue }): ReactNode {
  const { id, title, date } = issue;
  const remove = useMutation(DeleteIssue, { success: 'The issue is deleted.' });
  const askToDelete = (): void =>
    confirmAction({
      title: `Delete “${title}”?`,
      message: 'Nobody can download it afterwards. Its articles stay.',
      action: 'Delete',
      isDestructive: true,
      onConfirm: () => remove.mutate({ id }),
    });
  return (
    <Row
      title={title}
      facts={`${formatDate(date, 'DAY')} · ${countOf(issue.articleCount, 'article')} · ${describeOffer(issue)}`}
    >
      {!issue.ready && <Badge color="yellow">Fetching images</Badge>}
      {Object.entries({ EPUB: issue.epubUrl, HTML: issue.zipUrl }).map(([format, url]) => (
        <Button
          key={format}
          component="a"
          href={url}
          download
          size="xs"
          variant="default"
          leftSection={<Download size={14} />}
        >
          {format}
        </Button>
      ))}
      {issue.public && (
        <Button
          size="xs"
          variant="default"
          onClick={() => openDialog('Price', <PriceForm of="issue" item={issue} />)}
        >
          Price
        </Button>
      )}
      <ActionIcon
        variant="subtle"
        color="gray"
        aria-label="Delete"
        loading={remove.isPending}
        onClick={askToDelete}
      >
        <Trash2 size={15} />
      </ActionIcon>
    </Row>
  );
}

export function IssuesScreen(): ReactNode {
  const pages = usePages(IssueList, {}, (data) => data.periodicals, FOLLOWING);
  const empty = (
    <Empty icon={BookOpen} title="No issues yet">
      Make one from a digest, or from what arrived in the last days.
    </Empty>
  );
  return (
    <>
      <PageHeader
        title="Issues"
        description="The periodical, to read offline as an e-book or a folder of pages"
      >
        <Button leftSection={<Plus size={16} />} onClick={() => openDialog('New issue', <IssueForm />)}>
          New issue
        </Button>
      </PageHeader>
      <WithAside aside={<PlansPanel of="issues" />}>
        <Paged pages={pages} empty={empty}>
          {({ nodes }) => (
            <Panel>
              {nodes.map((issue) => (
                <IssueRow key={issue.id} issue={issue} />
              ))}
            </Panel>
          )}
        </Paged>
      </WithAside>
    </>
  );
}
