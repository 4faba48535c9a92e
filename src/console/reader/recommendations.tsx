import { Badge, Box, Group, Text } from '@mantine/core';
import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { ArticleRow } from '../shared/article-row.js';
import { PageHeader } from '../shared/page-header.js';
import { Empty, Loaded } from '../shared/states.js';
import { ForYou } from './recommendations.generated.js';

function Recommendations({ recommendations, myInterests }: ForYou): ReactNode {
  return (
    <>
      {myInterests.length > 0 && (
        <Group gap={6} mb="md">
          <Text size="sm" c="dimmed" mr={4}>
            Your interests
          </Text>
          {myInterests.map(({ trait }) => (
            <Badge key={trait.aspect + trait.value} size="lg" fw={500}>
              {trait.label}
            </Badge>
          ))}
        </Group>
      )}
      {recommendations.length === 0 && (
        <Empty icon={Sparkles} title="Nothing new for you">
          Articles that you have not read appear here as they arrive.
        </Empty>
      )}
      {recommendations.map(({ article, because }) => (
        <ArticleRow key={article.id} article={article}>
          {because.length > 0 && (
            <Text size="xs" c="dimmed">
              For your interest in {because.map(({ label }) => label).join(', ')}
            </Text>
          )}
        </ArticleRow>
      ))}
    </>
  );
}

export function RecommendationsScreen(): ReactNode {
  const query = useQuery(ForYou, {}, { refresh: 'live' });
  return (
    <Box maw={820} mx="auto">
      <PageHeader title="For you" description="Unread articles, chosen by what you read, rate and follow." />
      <Loaded query={query}>{(data) => <Recommendations {...data} />}</Loaded>
    </Box>
  );
}
