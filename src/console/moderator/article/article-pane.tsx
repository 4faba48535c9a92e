import { Anchor, Badge, Button, Divider, Group, Stack, Text, Title } from '@mantine/core';
import { FolderPen, Highlighter } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Link, type To } from 'react-router';
import type { ArticleHeading } from '../../shared/article-row.generated.js';
import { ArticleCredit } from '../../shared/article-row.js';
import { labelOf } from '../../shared/format.js';
import { markStretches, PlainText, type Stretch } from '../parts/marked-text.js';
import classes from '../parts/parts.module.css';
import { useKeys } from '../parts/use-keys.js';
import type { DeskArticle } from './article.generated.js';
import { CategoryReasons, correctCategories } from './categories.js';
import { tagPhrase, useSelectedPhrase } from './tagging.js';

type Article = NonNullable<DeskArticle['article']>;

function namesIn(article: Article, part: 'TITLE' | 'TEXT'): Stretch[] {
  return article.mentions
    .filter((mention) => mention.part === part)
    .map(({ entity, ...place }) => ({
      ...place,
      hint: entity ? `${entity.name}: ${entity.types.map(labelOf).join(', ')}` : undefined,
    }));
}

function Reports({
  title,
  articles,
  addressOf,
}: {
  title: string;
  articles: ArticleHeading[];
  addressOf(id: string): To;
}): ReactNode {
  if (articles.length === 0) return null;
  return (
    <>
      <Divider />
      <Title order={3} fz="xs" c="dimmed">
        {title}
      </Title>
      {articles.map((article) => (
        <div key={article.id}>
          <Anchor
            component={Link}
            to={addressOf(article.id)}
            preventScrollReset
            size="sm"
            fw={500}
            lang={article.language ?? undefined}
          >
            {article.title}
          </Anchor>
          <Text size="xs" c="dimmed">
            <ArticleCredit article={article} />
          </Text>
        </div>
      ))}
    </>
  );
}

interface Props {
  article: Article;
  /** Where another report of the story opens. */
  addressOf(id: string): To;
  /** More buttons. */
  children?: ReactNode;
}

/** An article with the names in it marked, and the means to correct its analysis. */
export function ArticlePane({ article, addressOf, children }: Props): ReactNode {
  const words = useRef<HTMLDivElement>(null);
  const phrase = useSelectedPhrase(words);
  const correct = (): void => correctCategories(article);
  const tag = (): void => tagPhrase(article, phrase);
  useKeys({ c: correct, t: tag });
  const others = article.story?.articles.filter(({ id }) => id !== article.id) ?? [];

  return (
    <Stack gap="sm">
      <Group gap={6} className={classes.toolbar}>
        {children}
        <Button size="xs" variant="default" leftSection={<FolderPen size={14} />} onClick={correct}>
          Category
        </Button>
        <Button
          size="xs"
          variant={phrase ? 'filled' : 'default'}
          leftSection={<Highlighter size={14} />}
          onClick={tag}
          // A press would otherwise clear the selection before the click.
          onMouseDown={(event) => event.preventDefault()}
        >
          {phrase ? 'Tag the selection' : 'Tag'}
        </Button>
      </Group>
      <Stack ref={words} gap={6}>
        <Text size="xs" c="dimmed">
          <ArticleCredit article={article} />
          {article.url && (
            <Anchor
              href={article.url}
              target="_blank"
              rel="noopener noreferrer"
              inherit
              underline="always"
              ml="xs"
            >
              Original
            </Anchor>
          )}
        </Text>
        <Title order={2} lang={article.language ?? undefined}>
          {markStretches(article.title, namesIn(article, 'TITLE'))}
        </Title>
        <div>
          <CategoryReasons article={article} />
        </div>
        {article.text ? (
          <PlainText lang={article.language}>
            {markStretches(article.text, namesIn(article, 'TEXT'))}
          </PlainText>
        ) : (
          <Text size="sm" c="dimmed">
            The source gave no text.
          </Text>
        )}
      </Stack>
      <Group gap={4}>
        {article.tonality && <Badge>{labelOf(article.tonality)} tone</Badge>}
        {article.keywords.slice(0, 6).map(({ text }) => (
          <Badge key={text} color="gray" fw={500} lang={article.language ?? undefined}>
            {text}
          </Badge>
        ))}
      </Group>
      <Reports title="Also in this story" articles={others} addressOf={addressOf} />
      <Reports title="Copies" articles={article.duplicates} addressOf={addressOf} />
    </Stack>
  );
}
