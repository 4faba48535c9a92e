import { Alert, Box, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { ArticleHtml } from '../shared/article-html.js';
import { NotFound } from '../shared/not-found.js';
import { Loaded } from '../shared/states.js';
import { ReadKeptCopy } from './article.generated.js';
import classes from './reader.module.css';

function Copy({ title, byline, language, html }: NonNullable<ReadKeptCopy['keptCopy']>): ReactNode {
  useDocumentTitle(`${title} · Gleaner`);
  return (
    <Box component="article" maw="42rem" mx="auto" pb="xl">
      <Alert mb="lg">
        This article is no longer published. You bought it, so you keep it as it last stood.
      </Alert>
      <Title className={classes.headline} lang={language ?? undefined} dir="auto">
        {title}
      </Title>
      <Text size="sm" c="dimmed" mt="sm" mb="xl">
        {byline}
      </Text>
      <ArticleHtml html={html} lang={language} />
    </Box>
  );
}

/** What a buyer finds at the address of an article that has been unpublished. */
export function KeptCopy({ address }: { address: { articleId: string } | { slug: string } }): ReactNode {
  const query = useQuery(ReadKeptCopy, address);
  return (
    <Loaded query={query}>
      {({ keptCopy }) => (keptCopy ? <Copy {...keptCopy} /> : <NotFound what="article" />)}
    </Loaded>
  );
}
