import { Anchor, Box, Card, Group, Image, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { Link, useParams } from 'react-router';
import { useQuery } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { ArticleHtml } from '../shared/article-html.js';
import { ArticleCredit } from '../shared/article-row.js';
import { localImage } from '../shared/local-image.js';
import { NotFound } from '../shared/not-found.js';
import { Loaded } from '../shared/states.js';
import { ArticleLinks, Related } from './article-links.js';
import { ReadArticle, ReadArticleBySlug, type ArticleInFull } from './article.generated.js';
import { Buy } from './buy.js';
import { Comments } from './comments.js';
import { KeptCopy } from './kept-copy.js';
import classes from './reader.module.css';
import { Stars } from './stars.js';
import { useRecordedView } from './use-recorded-view.js';

function Heading({ article }: { article: ArticleInFull }): ReactNode {
  useDocumentTitle(`${article.title} · Gleaner`);
  return (
    <Box component="header" mb="xl">
      <Group gap="md" mb="xs">
        {article.categories.map(({ id, name }) => (
          <Anchor key={id} component={Link} to={`/?category=${id}`} size="sm" fw={600}>
            {name}
          </Anchor>
        ))}
      </Group>
      <Title className={classes.headline} lang={article.language ?? undefined} dir="auto">
        {article.title}
      </Title>
      <Text size="sm" c="dimmed" mt="sm">
        <ArticleCredit article={article} />
      </Text>
    </Box>
  );
}

function Paywall({ article: { id, price } }: { article: ArticleInFull }): ReactNode {
  return (
    <Card component="section" padding="xl" mt="lg" ta="center" bg="var(--surface-muted)">
      <Title order={2}>Read the whole article</Title>
      <Text size="sm" c="dimmed" mt={4} mb="md">
        Buy it once. It stays open to your account, and a copy comes by e-mail.
      </Text>
      <Buy articleId={id} price={price} />
    </Card>
  );
}

function Reading({ article }: { article: ArticleInFull }): ReactNode {
  useRecordedView(article.id);
  const leadImage = localImage(article.imageUrl);
  const isReleased = article.status === 'PUBLISHED' || article.status === 'GATHERED';
  return (
    <Box maw="42rem" mx="auto" pb="xl">
      <article>
        <Heading article={article} />
        {leadImage && !article.html.includes(leadImage.replace(/\?.*/, '')) && (
          <Image src={leadImage} alt="" radius="md" mb="lg" />
        )}
        <ArticleHtml html={article.html} lang={article.language} />
        {article.isLocked && <Paywall article={article} />}
        <ArticleLinks article={article} />
      </article>
      {isReleased && <Stars article={article} />}
      <Related id={article.id} />
      {isReleased && <Comments article={article} />}
    </Box>
  );
}

export function ArticleScreen(): ReactNode {
  const { id = '', slug = '' } = useParams();
  const user = useUser();
  const byId = useQuery(ReadArticle, { id }, { enabled: !slug });
  const bySlug = useQuery(ReadArticleBySlug, { slug }, { enabled: Boolean(slug) });
  return (
    <Loaded query={slug ? bySlug : byId}>
      {({ article }) => {
        if (article) return <Reading key={article.id} article={article} />;
        if (!user) return <NotFound what="article" />;
        return <KeptCopy address={slug ? { slug } : { articleId: id }} />;
      }}
    </Loaded>
  );
}
