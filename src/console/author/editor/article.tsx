import { Alert, Box, Button, Card, Group, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useQuery } from '../../api/hooks.js';
import { ArticleHtml } from '../../shared/article-html.js';
import { confirmAction } from '../../shared/confirm.js';
import { formatNumber } from '../../shared/format.js';
import { NotFound } from '../../shared/not-found.js';
import { PageHeader } from '../../shared/page-header.js';
import { StateBadge } from '../../shared/state-badge.js';
import { Loaded, Loading } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { OpenOwnArticle, type OwnArticle } from './article.generated.js';
import { findBackups } from './backups.js';
import { Editor } from './editor.js';
import { ReviewNotes } from './review-notes.js';

/** Text that was typed here while the article was submitted or trashed elsewhere. */
function StrandedText({ id }: { id: string }): ReactNode {
  const [backups, setBackups] = useState(() => findBackups(id));
  function discard(key: string): void {
    localStorage.removeItem(key);
    setBackups(findBackups(id));
  }
  return backups.map(({ key, content }) => (
    <Alert key={key} color="orange" title="This text was never saved" mb="md">
      <Text size="sm">
        It stays on this device, and returns to the editor if the article becomes a draft again.
      </Text>
      <Card padding="sm" my="xs">
        <Text size="sm" fw={600}>
          {content.title}
        </Text>
        {content.format === 'html' ? (
          <ArticleHtml compact html={content.body} />
        ) : (
          <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
            {content.body}
          </Text>
        )}
      </Card>
      <Button
        size="xs"
        variant="default"
        onClick={() =>
          confirmAction({
            title: 'Discard this text?',
            message: 'There is no other copy.',
            action: 'Discard',
            isDestructive: true,
            onConfirm: () => discard(key),
          })
        }
      >
        Discard
      </Button>
    </Alert>
  ));
}

function HandedIn({ article }: { article: OwnArticle }): ReactNode {
  const { id, title, language, status, scheduledFor, uniqueness } = article;
  const facts = (
    <Group gap="xs">
      <StateBadge state={status} />
      {status === 'SUBMITTED' && <span>Waiting for a moderator.</span>}
      {scheduledFor && <Time value={scheduledFor} />}
      {uniqueness !== null && <span>{formatNumber(100 * uniqueness, 0)}% of the text is new.</span>}
    </Group>
  );
  return (
    <>
      <PageHeader
        title={title}
        lang={language}
        description={facts}
        back={{ to: '/write/articles', label: 'My articles' }}
      >
        {status === 'PUBLISHED' && (
          <Button component={Link} to={`/read/${id}`} variant="default">
            See it as a reader
          </Button>
        )}
      </PageHeader>
      <ReviewNotes reviews={article.reviews} />
      <ArticleHtml html={article.html} lang={language} />
    </>
  );
}

export function ArticleScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(
    OpenOwnArticle,
    { id },
    { pollMs: (data) => data?.article?.status === 'SUBMITTED' && 10_000 },
  );
  const article = query.data?.article;
  // An answer from an earlier visit would put old text under the writer's hands.
  if (!query.isFetchedAfterMount) return <Loading />;
  if (article?.status === 'DRAFT') return <Editor key={id} article={article} />;
  return (
    <Box maw={760} mx="auto" key={id}>
      <StrandedText id={id} />
      <Loaded query={query}>
        {() => (article ? <HandedIn article={article} /> : <NotFound what="article" />)}
      </Loaded>
    </Box>
  );
}
