import { Anchor, Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { openDialog } from '../../shared/dialog-form.js';
import { labelOf } from '../../shared/format.js';
import { Time } from '../../shared/time.js';
import { Panel, Row } from '../parts/panel.js';
import { PriceForm } from '../parts/price.js';
import type { ReviewedArticle } from './review.generated.js';

function Score({
  label,
  meaning,
  share,
}: {
  label: string;
  meaning: string;
  share: number | null | undefined;
}): ReactNode {
  const percent = share == null ? null : Math.round(share * 100);
  return (
    <div>
      <Group justify="space-between">
        <Text size="sm" fw={500}>
          {label}
        </Text>
        <Text size="sm" fw={percent === null ? 400 : 600} c={percent === null ? 'dimmed' : undefined}>
          {percent === null ? 'Not measured' : `${percent}%`}
        </Text>
      </Group>
      {percent !== null && <Progress size="sm" my={4} value={percent} aria-label={label} />}
      <Text size="xs" c="dimmed">
        {meaning}
      </Text>
    </div>
  );
}

export function ReviewAside({ article }: { article: ReviewedArticle }): ReactNode {
  const { assessment, assignment, price, reviews } = article;
  const changePrice = (
    <Button
      size="compact-xs"
      variant="subtle"
      onClick={() => openDialog('Price', <PriceForm of="article" item={article} />)}
    >
      Change the price
    </Button>
  );
  return (
    <>
      <Panel title="Scores" padded>
        <Score label="Uniqueness" meaning="Text that no stored article has" share={article.uniqueness} />
        <Score
          label="Completeness"
          meaning="How much of its digest it covers"
          share={assessment?.completeness}
        />
        <Score label="Relevance" meaning="How closely it keeps to its digest" share={assessment?.relevance} />
        <Score
          label="Topicality"
          meaning="How lately its subject was in the news"
          share={assessment?.topicality}
        />
        {assignment && (
          <Anchor component={Link} to={`/newsroom/digests/${assignment.digest.id}`} size="sm">
            Digest: {assignment.digest.title}
          </Anchor>
        )}
      </Panel>
      {!!assessment?.missed.length && (
        <Panel title="Not covered" padded>
          {assessment.missed.map(({ id, title, language }) => (
            <Anchor
              key={id}
              component={Link}
              to={`/newsroom/inbox/${id}`}
              size="sm"
              lang={language ?? undefined}
            >
              {title}
            </Anchor>
          ))}
        </Panel>
      )}
      <Panel title="Price" corner={changePrice} padded>
        <Text size="sm">{price ? price.formatted : 'Free to read'}</Text>
      </Panel>
      {reviews.length > 0 && (
        <Panel title="Decisions">
          {reviews.toReversed().map(({ verdict, note, version, createdAt, reviewer }, position) => (
            <Row
              key={position}
              title={labelOf(verdict)}
              facts={
                <>
                  {reviewer && `${reviewer.name} · `}version {version} · <Time value={createdAt} relative />
                </>
              }
              body={note && <Text size="sm">{note}</Text>}
            />
          ))}
        </Panel>
      )}
    </>
  );
}
