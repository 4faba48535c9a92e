import { Box, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useQuery } from '../../api/hooks.js';
import { ArticleRow } from '../../shared/article-row.js';
import { countOf } from '../../shared/format.js';
import { Loaded } from '../../shared/states.js';
import { NewestGathered } from './sources.generated.js';

export function NewestArticles({ sourceId }: { sourceId?: string }): ReactNode {
  const query = useQuery(NewestGathered, { sourceId }, { refresh: 'live' });
  return (
    <Loaded query={query}>
      {({ articles: { nodes, totalCount } }) =>
        totalCount > 0 && (
          <Box mt="xl" maw={820}>
            <Title order={2}>Newest articles</Title>
            <Text size="sm" c="dimmed" mb="xs">
              {countOf(totalCount, 'article')} gathered
            </Text>
            {nodes.map((article) => (
              <ArticleRow key={article.id} article={article} />
            ))}
          </Box>
        )
      }
    </Loaded>
  );
}
