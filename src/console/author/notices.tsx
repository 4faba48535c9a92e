import { Badge, Box, Button } from '@mantine/core';
import { Bell } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMutation, usePages } from '../api/hooks.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { MarkNoticesRead, MyNotices } from './work.generated.js';

export function NoticesScreen(): ReactNode {
  // A reminder of a deadline is not among the server's events.
  const pages = usePages(MyNotices, {}, (data) => data.notices, { refresh: 'live', pollMs: 30_000 });
  const markRead = useMutation(MarkNoticesRead);
  return (
    <Box maw={820}>
      <PageHeader title="Notices" description="News of your assignments and articles.">
        <Button
          variant="default"
          disabled={!pages.data?.nodes.some(({ readAt }) => !readAt)}
          onClick={() => markRead.mutate({})}
        >
          Mark all as read
        </Button>
      </PageHeader>
      <Paged
        pages={pages}
        empty={
          <Empty icon={Bell} title="No notices">
            You hear here of each offer, and of each decision on an article.
          </Empty>
        }
      >
        {({ nodes }) => (
          <RecordTable
            label="Notices"
            rows={nodes}
            columns={{
              Notice: ({ id, subject, note, article, assignment }) => {
                const to = article ? `/write/articles/${article.id}` : assignment && '/write/assignments';
                return (
                  <Named
                    name={
                      to ? (
                        <Link to={to} onClick={() => markRead.mutate({ ids: [id] })}>
                          {subject}
                        </Link>
                      ) : (
                        subject
                      )
                    }
                    detail={note}
                  />
                );
              },
              When: ({ createdAt }) => <Time value={createdAt} relative />,
            }}
            actions={({ readAt }) => !readAt && <Badge miw="max-content">New</Badge>}
          />
        )}
      </Paged>
    </Box>
  );
}
