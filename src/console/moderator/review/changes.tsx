import { Checkbox, Group, Select, Stack, Text } from '@mantine/core';
import { FileDiff } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../api/hooks.js';
import { Empty, Loaded } from '../../shared/states.js';
import { formatDate } from '../../shared/time.js';
import { useFilters } from '../../shared/use-filters.js';
import { PlainText } from '../parts/marked-text.js';
import { ReviewDifference, ReviewVersions, type ReviewedArticle } from './review.generated.js';

const TAGS = { KEPT: 'span', ADDED: 'ins', REMOVED: 'del' } as const;

function showRuns(runs: ReviewDifference['revisionDifference']['body']): ReactNode {
  return runs.map(({ kind, text }, position) => {
    const Tag = TAGS[kind];
    return <Tag key={position}>{text}</Tag>;
  });
}

function Comparison({
  article,
  earlier,
}: {
  article: ReviewedArticle;
  earlier: ReviewVersions['revisions']['nodes'];
}): ReactNode {
  const [filters, setFilters] = useFilters('since', 'markup');
  const versions = earlier.map(({ version }) => version);
  const lastReviewed = article.reviews.findLast(({ version }) => versions.includes(version))?.version;
  const from =
    versions.find((version) => String(version) === filters.since) ?? lastReviewed ?? versions[0] ?? 1;
  const query = useQuery(ReviewDifference, {
    articleId: article.id,
    from,
    to: article.version,
    of: filters.markup ? 'SOURCE' : 'TEXT',
  });
  const choices = earlier.map(({ version, createdAt }) => ({
    value: String(version),
    label: `Since version ${version}, ${version === lastReviewed ? 'the last reviewed' : formatDate(createdAt)}`,
  }));
  return (
    <Stack>
      <Group>
        <Select
          size="xs"
          w={260}
          aria-label="Compare with"
          allowDeselect={false}
          data={choices}
          value={String(from)}
          onChange={(since) => setFilters({ since })}
        />
        <Checkbox
          size="xs"
          radius="sm"
          label="Links and formatting too"
          checked={!!filters.markup}
          onChange={(event) => setFilters({ markup: event.target.checked ? 'yes' : null })}
        />
      </Group>
      <Loaded query={query}>
        {({ revisionDifference: { title, body } }) => (
          <PlainText lang={article.language}>
            <Text fw={700} size="lg" mb="xs">
              {showRuns(title)}
            </Text>
            {showRuns(body)}
          </PlainText>
        )}
      </Loaded>
    </Stack>
  );
}

/** By default, what has changed since a moderator last decided. */
export function Changes({ article }: { article: ReviewedArticle }): ReactNode {
  const query = useQuery(ReviewVersions, { articleId: article.id });
  return (
    <Loaded query={query}>
      {({ revisions }) => {
        const earlier = revisions.nodes.filter(({ version }) => version < article.version);
        if (earlier.length > 0) return <Comparison article={article} earlier={earlier} />;
        return (
          <Empty icon={FileDiff} title="This is the first version">
            Changes show here once the article is edited.
          </Empty>
        );
      }}
    </Loaded>
  );
}
