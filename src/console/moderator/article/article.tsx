import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useQuery } from '../../api/hooks.js';
import { NotFound } from '../../shared/not-found.js';
import { PageHeader } from '../../shared/page-header.js';
import { Loaded } from '../../shared/states.js';
import { Panel } from '../parts/panel.js';
import { ArticlePane } from './article-pane.js';
import { DeskArticle } from './article.generated.js';

export function ArticleScreen(): ReactNode {
  const { id = '' } = useParams();
  const query = useQuery(DeskArticle, { id });
  if (query.data?.article === null) return <NotFound what="article" />;
  return (
    <Box maw={760}>
      <PageHeader title="Article" back={{ to: '/newsroom/inbox', label: 'Inbox' }} />
      <Loaded query={query}>
        {({ article }) =>
          article && (
            <Panel padded>
              <ArticlePane article={article} addressOf={(other) => `/newsroom/inbox/${other}`} />
            </Panel>
          )
        }
      </Loaded>
    </Box>
  );
}
