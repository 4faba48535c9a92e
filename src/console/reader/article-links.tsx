import { Anchor, Button, Card, Group, List, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { ExternalLink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useQuery } from '../api/hooks.js';
import { ArticleCredit } from '../shared/article-row.js';
import { RelatedArticles, type ArticleInFull } from './article.generated.js';
import { searchPath } from './catalogue-filters.js';
import classes from './reader.module.css';

const SHOWN_KEYWORDS = 6;

/** Plain text unless the address is on the web: a source can give any scheme. */
function OutsideLink({ url, children }: { url: string | null; children: ReactNode }): ReactNode {
  if (!url || !/^https?:\/\//i.test(url)) return children;
  return (
    <Anchor href={url} target="_blank" rel="noopener noreferrer" size="sm" underline="always">
      {children} <ExternalLink size={12} />
    </Anchor>
  );
}

/** Where the article comes from, its files, and searches for its keywords. */
export function ArticleLinks({ article }: { article: ArticleInFull }): ReactNode {
  const { url, pdfUrl, enclosures, credits, keywords } = article;
  const links = [
    { url, label: 'Read at the source' },
    { url: pdfUrl, label: 'PDF' },
    ...enclosures.map((file) => ({ url: file.url, label: `Attachment (${file.type ?? 'file'})` })),
  ].filter((link) => link.url);
  return (
    <Stack component="footer" mt="xl">
      {credits.length > 0 && (
        <div>
          <Title order={2} size="h3" mb={4}>
            Sources
          </Title>
          <List type="ordered" size="sm" spacing={4}>
            {credits.map((credit, position) => (
              <List.Item key={position}>
                <OutsideLink url={credit.url}>{credit.title}</OutsideLink>
                {credit.sourceName && ` · ${credit.sourceName}`}
              </List.Item>
            ))}
          </List>
        </div>
      )}
      {links.length > 0 && (
        <Group>
          {links.map((link, position) => (
            <OutsideLink key={position} url={link.url}>
              {link.label}
            </OutsideLink>
          ))}
        </Group>
      )}
      <Group gap={6} role="group" aria-label="Keywords">
        {keywords.slice(0, SHOWN_KEYWORDS).map(({ text }) => (
          <Button
            key={text}
            component={Link}
            to={searchPath(`"${text}"`)}
            variant="default"
            size="compact-sm"
            radius="xl"
            px="sm"
            fw={400}
            lang={article.language ?? undefined}
          >
            {text}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}

export function Related({ id }: { id: string }): ReactNode {
  const related = useQuery(RelatedArticles, { id }, { refresh: 'never' }).data?.article?.related ?? [];
  if (related.length === 0) return null;
  return (
    <section className={classes.section} aria-label="Related articles">
      <Title order={2} mb="sm">
        Related articles
      </Title>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm" verticalSpacing="sm">
        {related.map((article) => (
          <Card key={article.id} component={Link} to={`/read/${article.id}`}>
            <Text fw={600} lh={1.4} lang={article.language ?? undefined}>
              {article.title}
            </Text>
            <Text size="xs" c="dimmed" mt={4}>
              <ArticleCredit article={article} />
            </Text>
          </Card>
        ))}
      </SimpleGrid>
    </section>
  );
}
