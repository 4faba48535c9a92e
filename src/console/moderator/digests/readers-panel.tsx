import { Anchor, List, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { countOf } from '../../shared/format.js';
import { Panel } from '../parts/panel.js';
import type { DigestDetail } from './digests.generated.js';

export function ReadersPanel({ digest }: { digest: NonNullable<DigestDetail['digest']> }): ReactNode {
  const { entries, readerArticles } = digest;
  const standIns = readerArticles.filter(({ id }) => !entries.some(({ article }) => article.id === id));
  const leftOut = entries.length - readerArticles.length;
  return (
    <Panel title="What readers get" padded>
      <Text size="sm">
        {readerArticles.length === 0
          ? 'Nothing: it holds no public article.'
          : `${countOf(readerArticles.length, 'article')}, by mail or in an issue.`}
        {leftOut > 0 && ` They do not get ${countOf(leftOut, 'private article')}.`}
      </Text>
      {standIns.length > 0 && (
        <div>
          <Text size="sm">In place of private reports, and without their annotations:</Text>
          <List size="sm">
            {standIns.map(({ id, title }) => (
              <List.Item key={id}>
                <Anchor component={Link} to={`/newsroom/inbox/${id}`} inherit>
                  {title}
                </Anchor>
              </List.Item>
            ))}
          </List>
        </div>
      )}
    </Panel>
  );
}
