import { LineChart } from '@mantine/charts';
import { Box, Card, Group, Progress, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useQuery } from '../api/hooks.js';
import { countOf, formatNumber, labelOf } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Named, RecordTable } from '../shared/record-table.js';
import { Loaded } from '../shared/states.js';
import { DAY_MS, formatDate } from '../shared/time.js';
import { MyRating } from './work.generated.js';

type Me = NonNullable<MyRating['me']>;
type Part = NonNullable<Me['ratingParts']>[number];

function evidenceOf({ criterion, average, samples }: Part): string {
  if (average === null) return 'Nothing to go by yet';
  if (criterion === 'STARS') return `${formatNumber(average)} stars from ${countOf(samples, 'vote')}`;
  const figure =
    criterion === 'UNIQUENESS' ? `${formatNumber(100 * average, 0)}% new text` : countOf(average, 'view');
  return `${figure} on average, over ${countOf(samples, 'article')}`;
}

/** The API lists only the days on which the rating was worked out. It holds in between, and until today. */
function everyDayOf(history: NonNullable<Me['ratingHistory']>): { day: string; Rating: number }[] {
  return history.flatMap(({ day, rating }, position) => {
    const start = Date.parse(day);
    const next = history[position + 1];
    const length = Math.max(1, Math.ceil(((next ? Date.parse(next.day) : Date.now()) - start) / DAY_MS));
    return Array.from({ length }, (_, days) => ({
      day: formatDate(new Date(start + days * DAY_MS).toISOString(), 'DAY_OF_YEAR'),
      Rating: rating,
    }));
  });
}

function Rating({ me: { rating, ratingParts, ratingHistory, authorProfile } }: { me: Me }): ReactNode {
  const history = everyDayOf(ratingHistory ?? []);
  return (
    <>
      <Card mb="lg">
        <Text size="xs" c="dimmed">
          Rating out of 100
        </Text>
        <Text fz={44} fw={650} lh={1.2}>
          {formatNumber(rating ?? 50)}
        </Text>
        {authorProfile && (
          <Text size="sm" c="dimmed">
            {countOf(authorProfile.openAssignments, 'open assignment')}, with room for{' '}
            {authorProfile.capacity} in all
          </Text>
        )}
        {history.length > 1 && (
          <LineChart
            mt="lg"
            h={180}
            data={history}
            dataKey="day"
            series={[{ name: 'Rating', color: 'brand.6' }]}
            curveType="stepAfter"
            withDots={false}
            tickLine="none"
            strokeDasharray="0"
            gridColor="var(--hairline)"
            valueFormatter={formatNumber}
            xAxisProps={{ minTickGap: 24 }}
            yAxisProps={{ domain: [0, 100], width: 36 }}
            gridProps={{ yAxisId: 'left' }}
            lineChartProps={{ title: 'Rating by day', margin: { top: 8 } }}
          />
        )}
      </Card>
      <Title order={2} mb="xs">
        What it is made of
      </Title>
      <RecordTable
        label="Parts of the rating"
        rows={ratingParts?.map((part) => ({ ...part, id: part.criterion })) ?? []}
        columns={{
          Part: (part) => <Named name={labelOf(part.criterion)} detail={evidenceOf(part)} />,
          Score: ({ criterion, score }) => (
            <Group gap="xs" wrap="nowrap">
              <Progress w={120} value={score} aria-label={labelOf(criterion)} /> {formatNumber(score, 0)}
            </Group>
          ),
          Weight: ({ weight }) => `${formatNumber(100 * weight, 0)}%`,
          Points: ({ weight, score }) => formatNumber(weight * score),
        }}
      />
    </>
  );
}

export function RatingScreen(): ReactNode {
  const query = useQuery(MyRating, {}, { refresh: 'live' });
  return (
    <Box maw={820}>
      <PageHeader
        title="My rating"
        description="Everybody starts at 50. Higher-rated authors are offered digests first."
      />
      <Loaded query={query}>{({ me }) => me && <Rating me={me} />}</Loaded>
    </Box>
  );
}
