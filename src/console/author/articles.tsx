import { Button } from '@mantine/core';
import { FileText, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { useMutation, usePages } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { openDialog } from '../shared/dialog-form.js';
import { EnumFilter } from '../shared/enum-select.js';
import { countOf, formatNumber } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Paged } from '../shared/paged.js';
import { Named, RecordTable, RowMenu } from '../shared/record-table.js';
import { StateBadge } from '../shared/state-badge.js';
import { Empty } from '../shared/states.js';
import { Time } from '../shared/time.js';
import { oneOf, useFilters } from '../shared/use-filters.js';
import { StartArticleForm } from './start-article.js';
import { MyArticles, OwnTrash, RestoreOwnArticle, TrashOwnArticle } from './work.generated.js';

const STATUSES = ['DRAFT', 'SUBMITTED', 'SCHEDULED', 'PUBLISHED', 'REJECTED'] as const;

export function ArticlesScreen(): ReactNode {
  const [filters, setFilters] = useFilters('status');
  const filter = {
    authorId: useUser()?.id,
    status: oneOf(filters.status, STATUSES),
    includeDuplicates: true,
  };
  const pages = usePages(MyArticles, { filter }, (data) => data.articles, {
    refresh: 'live',
    keepPrevious: true,
  });
  const trash = useMutation(TrashOwnArticle, { success: 'It is in the trash.' });
  const navigate = useNavigate();
  return (
    <>
      <PageHeader title="My articles" description={pages.data && countOf(pages.data.totalCount, 'article')}>
        <EnumFilter
          label="Status"
          values={STATUSES}
          value={filter.status}
          onChange={(status) => setFilters({ status })}
        />
        <Button component={Link} to="/write/trash" variant="default">
          Trash
        </Button>
        <Button
          leftSection={<Plus size={16} />}
          onClick={() => openDialog('Start an article', <StartArticleForm />)}
        >
          New article
        </Button>
      </PageHeader>
      <Paged
        pages={pages}
        empty={
          <Empty
            icon={FileText}
            title={filter.status ? 'No article has this status' : 'You have written nothing yet'}
          >
            Start from an assignment, or with a new article of your own.
          </Empty>
        }
      >
        {({ nodes }) => (
          <RecordTable
            label="My articles"
            rows={nodes}
            columns={{
              Article: ({ id, title, language, assignment }) => (
                <Named
                  name={
                    <Link to={`/write/articles/${id}`} lang={language ?? undefined}>
                      {title}
                    </Link>
                  }
                  detail={assignment && `For “${assignment.digest.title}”`}
                />
              ),
              Status: ({ status, reviews }) => (
                <StateBadge
                  state={
                    status === 'DRAFT' && reviews.at(-1)?.verdict === 'CHANGES_REQUESTED'
                      ? 'CHANGES_REQUESTED'
                      : status
                  }
                />
              ),
              Views: ({ status, views }) => status === 'PUBLISHED' && formatNumber(views.total),
              Rating: ({ rating }) => rating !== null && formatNumber(rating, 0),
              Changed: ({ updatedAt }) => <Time value={updatedAt} relative />,
            }}
            actions={({ id, title, status }) =>
              status !== 'SCHEDULED' && (
                <RowMenu
                  name={title}
                  items={
                    status === 'PUBLISHED'
                      ? { 'See it as a reader': () => navigate(`/read/${id}`) }
                      : { 'Move to the trash': () => trash.mutate({ id }) }
                  }
                />
              )
            }
          />
        )}
      </Paged>
    </>
  );
}

export function TrashScreen(): ReactNode {
  const pages = usePages(OwnTrash, {}, (data) => data.trash);
  const restore = useMutation(RestoreOwnArticle, { success: 'It is restored.' });
  return (
    <>
      <PageHeader title="Trash" back={{ to: '/write/articles', label: 'My articles' }} />
      <Paged
        pages={pages}
        empty={
          <Empty title="The trash is empty">
            What you throw away waits here until a moderator deletes it.
          </Empty>
        }
      >
        {({ nodes }) => (
          <RecordTable
            label="Trash"
            rows={nodes}
            columns={{
              Article: ({ title }) => <Named name={title} />,
              'Thrown away': ({ trashedAt }) => <Time value={trashedAt} relative />,
              By: ({ trashedBy }) => trashedBy?.name,
            }}
            actions={({ id }) => (
              <Button variant="default" size="xs" onClick={() => restore.mutate({ id })}>
                Restore
              </Button>
            )}
          />
        )}
      </Paged>
    </>
  );
}
