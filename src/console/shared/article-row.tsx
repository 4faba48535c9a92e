import { Badge, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { hasRole, useUser } from '../api/session.js';
import type { ArticleHeading, ArticleListed } from './article-row.generated.js';
import classes from './article-row.module.css';
import { localImage } from './local-image.js';
import { Time } from './time.js';

/** "Source · byline · date", with whichever of them the article has. */
export function ArticleCredit({ article }: { article: ArticleHeading }): ReactNode {
  const { source, byline, publishedAt, datePrecision } = article;
  const names = [source?.name, byline].filter(Boolean).join(' · ');
  return (
    <>
      {names}
      {names && publishedAt && ' · '}
      {publishedAt && <Time value={publishedAt} precision={datePrecision} relative />}
    </>
  );
}

function PriceBadge({ article: { price, isLocked } }: { article: ArticleListed }): ReactNode {
  // Staff read everything without buying it.
  const isStaff = hasRole(useUser(), 'AUTHOR');
  return price && <Badge>{isLocked || isStaff ? price.formatted : 'Bought'}</Badge>;
}

interface Props {
  article: ArticleListed;
  /** Where the title leads, if not to the reader's screen. */
  to?: string;
  /** Takes the summary's place, as a search's snippet does. */
  excerpt?: ReactNode;
  /** Badges or buttons, after the categories. */
  children?: ReactNode;
}

export function ArticleRow({
  article,
  to = `/read/${article.id}`,
  excerpt = article.summary,
  children,
}: Props): ReactNode {
  const lang = article.language ?? undefined;
  const image = localImage(article.imageUrl);
  return (
    <article className={classes.row}>
      <Stack gap={4} flex={1} miw={0}>
        <Text size="xs" c="dimmed" lineClamp={1}>
          <ArticleCredit article={article} />
        </Text>
        <Title order={2} fz="1.0625rem" lang={lang}>
          <Link to={to} className={classes.title}>
            {article.title}
          </Link>
        </Title>
        {excerpt && (
          <Text
            size="sm"
            c="dimmed"
            lh={1.6}
            lineClamp={typeof excerpt === 'string' ? 2 : undefined}
            lang={lang}
          >
            {excerpt}
          </Text>
        )}
        <Group gap={6} mt={4}>
          <PriceBadge article={article} />
          {article.categories.map(({ id, name }) => (
            <Badge key={id} color="gray">
              {name}
            </Badge>
          ))}
          {children}
        </Group>
      </Stack>
      {image && <img src={image} alt="" loading="lazy" className={classes.image} />}
    </article>
  );
}
