import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useQuery } from '../api/hooks.js';
import { ArticleHtml } from '../shared/article-html.js';
import { ArticleCredit } from '../shared/article-row.js';
import { NotFound } from '../shared/not-found.js';
import { PageHeader } from '../shared/page-header.js';
import { Loaded } from '../shared/states.js';
import { ReadArticle } from './article.generated.js';

export function ArticleScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(ReadArticle, { id });
  return (
    <Loaded query={query}>
      {({ article }) =>
        article ? (
          <Box component="article" maw="42rem" mx="auto">
            <PageHeader
              title={article.title}
              lang={article.language}
              description={<ArticleCredit article={article} />}
              back={{ to: '/', label: 'Catalogue' }}
            />
            <ArticleHtml html={article.html} lang={article.language} />
          </Box>
        ) : (
          <NotFound what="article" />
        )
      }
    </Loaded>
  );
}
