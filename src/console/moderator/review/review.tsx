import { Anchor, Badge, Group, Stack, Tabs, Text } from '@mantine/core';
import { CopyCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useQuery } from '../../api/hooks.js';
import { useUser } from '../../api/session.js';
import { ArticleHtml } from '../../shared/article-html.js';
import { ArticleCredit } from '../../shared/article-row.js';
import { labelOf } from '../../shared/format.js';
import { NotFound } from '../../shared/not-found.js';
import { PageHeader } from '../../shared/page-header.js';
import { Empty, Loaded } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { oneOf, useFilters } from '../../shared/use-filters.js';
import { useReadVersion } from '../../shared/use-read-version.js';
import { markStretches, PlainText } from '../parts/marked-text.js';
import { Panel, Row, WithAside } from '../parts/panel.js';
import { Changes } from './changes.js';
import { Decisions } from './decisions.js';
import { ReviewAside } from './review-aside.js';
import { ArticleInReview, type ReviewedArticle } from './review.generated.js';

function Overlaps({ article: { overlaps, text, language } }: { article: ReviewedArticle }): ReactNode {
  if (!overlaps) {
    return (
      <Empty icon={CopyCheck} title="Not measured yet">
        Overlaps are found when the article is submitted.
      </Empty>
    );
  }
  if (overlaps.length === 0) {
    return (
      <Empty icon={CopyCheck} title="No overlaps">
        No passage of it stands in an earlier article.
      </Empty>
    );
  }
  return (
    <Stack>
      <PlainText lang={language}>
        {markStretches(
          text,
          overlaps.map((overlap) => ({ ...overlap, hint: overlap.source?.title })),
        )}
      </PlainText>
      <Panel title="Where the marked passages stood first">
        {overlaps.map(({ start, text: passage, source }) => (
          <Row
            key={start}
            title={source?.title ?? 'An article that is gone'}
            lang={source?.language}
            to={source ? `/newsroom/inbox/${source.id}` : undefined}
            facts={source && <ArticleCredit article={source} />}
            body={
              <Text size="sm" lineClamp={2} lang={language ?? undefined}>
                {passage}
              </Text>
            }
          />
        ))}
      </Panel>
    </Stack>
  );
}

function Review({ article }: { article: ReviewedArticle }): ReactNode {
  const [{ tab }, setFilters] = useFilters('tab');
  const { id, status, byline, author, version, scheduledFor, overlaps, credits } = article;
  // Whoever sent it back expects a new text.
  const user = useUser();
  const isAwaited = status === 'DRAFT' && article.reviews.at(-1)?.reviewer?.id === user?.id;
  const read = useReadVersion(version, isAwaited);
  const description = (
    <Group gap="xs">
      <Badge color={status === 'PUBLISHED' ? undefined : 'blue'}>
        {labelOf(status)}
        {scheduledFor && (
          <>
            {' '}
            for <Time value={scheduledFor} />
          </>
        )}
      </Badge>
      <span>
        {byline ?? 'No author'}
        {author?.rating != null && ` (rating ${Math.round(author.rating)})`} · version {version}
      </span>
      {status === 'PUBLISHED' && (
        <Anchor component={Link} to={`/read/${id}`} inherit>
          Open as a reader
        </Anchor>
      )}
    </Group>
  );
  return (
    <>
      <PageHeader
        title={article.title}
        lang={article.language}
        description={description}
        back={{ to: '/newsroom/review', label: 'Review' }}
      >
        <Decisions article={{ ...article, version: read.version }} />
      </PageHeader>
      {read.notice}
      <WithAside aside={<ReviewAside article={article} />}>
        <Tabs
          keepMounted={false}
          value={oneOf(tab, ['changes', 'overlaps']) ?? 'text'}
          onChange={(value) => setFilters({ tab: value })}
        >
          <Tabs.List mb="md">
            <Tabs.Tab value="text">Text</Tabs.Tab>
            <Tabs.Tab value="changes">Changes</Tabs.Tab>
            <Tabs.Tab
              value="overlaps"
              rightSection={
                !!overlaps?.length && (
                  <Badge size="sm" color="orange">
                    {overlaps.length}
                  </Badge>
                )
              }
            >
              Overlaps
            </Tabs.Tab>
          </Tabs.List>
          <Tabs.Panel value="text">
            <ArticleHtml html={article.html} lang={article.language} />
            {credits.length > 0 && (
              <Panel title="Credited sources">
                {credits.map(({ title, sourceName, url }, position) => (
                  <Row key={position} title={title} facts={[sourceName, url].filter(Boolean).join(' · ')} />
                ))}
              </Panel>
            )}
          </Tabs.Panel>
          <Tabs.Panel value="changes">
            <Changes article={article} />
          </Tabs.Panel>
          <Tabs.Panel value="overlaps">
            <Overlaps article={article} />
          </Tabs.Panel>
        </Tabs>
      </WithAside>
    </>
  );
}

export function ReviewScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(ArticleInReview, { id }, { refresh: 'live' });
  return (
    <Loaded query={query}>
      {({ article }) =>
        article?.origin === 'WRITTEN' ? (
          <Review key={article.id} article={article} />
        ) : (
          <NotFound what="article" />
        )
      }
    </Loaded>
  );
}
