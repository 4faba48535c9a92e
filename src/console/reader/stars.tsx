import { Anchor, Group, Rating, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useMutation } from '../api/hooks.js';
import { useUser } from '../api/session.js';
import { countOf, formatNumber } from '../shared/format.js';
import { useSignInPath } from '../shared/use-sign-in-path.js';
import { RateArticle, type ArticleInFull } from './article.generated.js';
import classes from './reader.module.css';

export function Stars({ article: { id, stars, author, isLocked } }: { article: ArticleInFull }): ReactNode {
  const user = useUser();
  const signInPath = useSignInPath();
  const rate = useMutation(RateArticle);
  const mine = rate.isPending ? rate.variables.stars : stars.mine;
  const mayRate = user && user.id !== author?.id && !isLocked;

  return (
    <Group className={classes.section} justify="space-between">
      {mayRate ? (
        <Group gap="sm" role="radiogroup" aria-label="Your rating">
          <Text size="sm" fw={500}>
            {mine ? 'Your rating' : 'Rate this article'}
          </Text>
          <Rating
            size="lg"
            value={mine ?? 0}
            getSymbolLabel={(count) => countOf(count, 'star')}
            onChange={(count) => count > 0 && rate.mutate({ id, stars: count })}
          />
        </Group>
      ) : (
        <Group gap="sm">
          <Rating size="md" readOnly fractions={4} value={stars.average ?? 0} aria-hidden />
          {!user && !isLocked && (
            <Anchor component={Link} to={signInPath} size="sm">
              Sign in to rate
            </Anchor>
          )}
        </Group>
      )}
      <Text size="sm" c="dimmed" role="status">
        {stars.average === null
          ? 'No votes yet'
          : `${formatNumber(stars.average)} of 5, from ${countOf(stars.count, 'vote')}`}
      </Text>
    </Group>
  );
}
