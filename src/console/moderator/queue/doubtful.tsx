import { Button, Text } from '@mantine/core';
import { FolderCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMutation, usePages } from '../../api/hooks.js';
import { ArticleCredit } from '../../shared/article-row.js';
import { Paged } from '../../shared/paged.js';
import { Empty } from '../../shared/states.js';
import { SetCategories } from '../article/article.generated.js';
import { categoryIdsOf, CategoryReasons, correctCategories } from '../article/categories.js';
import { Panel, Row } from '../parts/panel.js';
import { QueueHeader } from './queue-header.js';
import { DoubtfulArticles } from './queue.generated.js';

function DoubtfulRow({
  article,
}: {
  article: DoubtfulArticles['categoryReviewQueue']['nodes'][number];
}): ReactNode {
  const confirm = useMutation(SetCategories);
  const categoryIds = categoryIdsOf(article);
  const body = (
    <>
      <Text size="sm" lineClamp={2} mb={4} lang={article.language ?? undefined}>
        {article.summary}
      </Text>
      <CategoryReasons article={article} />
    </>
  );
  return (
    <Row
      title={article.title}
      lang={article.language}
      to={`/newsroom/inbox/${article.id}`}
      facts={<ArticleCredit article={article} />}
      body={body}
    >
      {categoryIds.length > 0 && (
        <Button
          size="xs"
          variant="light"
          loading={confirm.isPending}
          onClick={() => confirm.mutate({ articleId: article.id, categoryIds })}
        >
          Confirm
        </Button>
      )}
      <Button size="xs" variant="default" onClick={() => correctCategories(article)}>
        Correct
      </Button>
    </Row>
  );
}

export function DoubtfulScreen(): ReactNode {
  const pages = usePages(DoubtfulArticles, {}, (data) => data.categoryReviewQueue, { refresh: 'live' });
  const empty = (
    <Empty icon={FolderCheck} title="No category is in doubt">
      Gleaner learns from the categories that you choose, and asks here when it is unsure.
    </Empty>
  );
  return (
    <>
      <QueueHeader title="Doubtful categories" description="Each answer improves the next guess" />
      <Paged pages={pages} empty={empty}>
        {({ nodes }) => (
          <Panel>
            {nodes.map((article) => (
              <DoubtfulRow key={article.id} article={article} />
            ))}
          </Panel>
        )}
      </Paged>
    </>
  );
}
