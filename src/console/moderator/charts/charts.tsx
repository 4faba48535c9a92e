import { Badge, Group, Progress, Select, SimpleGrid, Stack, Text } from '@mantine/core';
import { useMemo, type ReactNode } from 'react';
import { useQuery } from '../../api/hooks.js';
import { countOf, formatNumber, labelOf } from '../../shared/format.js';
import { PageHeader } from '../../shared/page-header.js';
import { Loaded } from '../../shared/states.js';
import { useFilters } from '../../shared/use-filters.js';
import { BoardAuthors } from '../board/board.generated.js';
import { daysAgo, useCategoryChoices } from '../parts/choices.js';
import { Nothing, Panel, Row } from '../parts/panel.js';
import { viewOf, ViewSwitch } from '../parts/view-switch.js';
import { ChartSeries, TrendingStories } from './charts.generated.js';
import { TimeChart } from './time-chart.js';

const VIEWS = { month: '30 days', quarter: '90 days', year: 'A year' };
const SPANS = {
  month: { days: 30, step: 'DAY' },
  quarter: { days: 90, step: 'WEEK' },
  year: { days: 365, step: 'MONTH' },
} as const;
const INTAKE = [
  { name: 'gathered', label: 'Gathered', color: 'brand.6' },
  { name: 'written', label: 'Written here', color: 'indigo.5' },
  { name: 'copies', label: 'Copies', color: 'gray.5' },
] as const;
const TONALITY = [
  { name: 'negative', label: 'Negative', color: 'orange.6' },
  { name: 'neutral', label: 'Neutral', color: 'gray.5' },
  { name: 'positive', label: 'Positive', color: 'brand.6' },
] as const;
const AUDIENCE = [
  { name: 'directViews', label: 'Direct views', color: 'brand.6' },
  { name: 'referredViews', label: 'From other sites', color: 'indigo.5' },
] as const;
const NO_ARTICLES = 'No article is from this period.';

function sumOf<Name extends string>(points: Record<NoInfer<Name>, number>[], name: Name): number {
  return points.reduce((sum, point) => sum + point[name], 0);
}

function Totals({ statistics: { intake, audience } }: ChartSeries): ReactNode {
  const totals = {
    'Articles gathered': sumOf(intake, 'gathered'),
    'Written here': sumOf(intake, 'written'),
    Views: sumOf(audience, 'views'),
    'Votes and comments': sumOf(audience, 'votes') + sumOf(audience, 'comments'),
  };
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }}>
      {Object.entries(totals).map(([label, total]) => (
        <Panel key={label} padded>
          <div>
            <Text size="xs" c="dimmed">
              {label}
            </Text>
            <Text fz={26} fw={650} lh={1.3}>
              {formatNumber(total)}
            </Text>
          </div>
        </Panel>
      ))}
    </SimpleGrid>
  );
}

function Trending({ categoryId }: { categoryId: string | undefined }): ReactNode {
  const query = useQuery(
    TrendingStories,
    { filter: { categoryId } },
    { refresh: 'live', keepPrevious: true },
  );
  return (
    <Panel title="Trending in the last 24 hours">
      <Loaded query={query}>
        {({ stories: { nodes } }) => {
          if (nodes.length === 0) return <Nothing>No story was reported in the last 24 hours.</Nothing>;
          const most = Math.max(1, ...nodes.map((story) => story.lastDayCount));
          return nodes.map(({ id, title, trend, articleCount, lastDayCount, articles: [first] }) => (
            <Row
              key={id}
              title={title}
              lang={first?.language}
              to={first && `/newsroom/inbox/${first.id}`}
              facts={`${countOf(lastDayCount, 'report')}${articleCount > lastDayCount ? `, ${formatNumber(articleCount)} in all` : ''}`}
            >
              <Progress
                w={64}
                value={(100 * lastDayCount) / most}
                color="brand.6"
                aria-label="Reports, against the most reported story"
              />
              <Badge w={64} color={trend === 'RISING' ? 'blue' : 'gray'}>
                {labelOf(trend)}
              </Badge>
            </Row>
          ));
        }}
      </Loaded>
    </Panel>
  );
}

function AuthorRatings(): ReactNode {
  const query = useQuery(BoardAuthors, {}, { refresh: 'live' });
  return (
    <Panel
      title="Author ratings"
      corner={
        <Text size="xs" c="dimmed">
          Now, out of 100; a newcomer has 50
        </Text>
      }
      padded
    >
      <Loaded query={query}>
        {({ authors }) =>
          authors.length === 0 ? (
            <Text size="sm" c="dimmed">
              There are no authors yet.
            </Text>
          ) : (
            authors.map(({ user, rating }) => (
              <Group key={user.id} wrap="nowrap">
                <Text size="sm" w="35%" truncate>
                  {user.name}
                </Text>
                <Progress
                  flex={1}
                  size="lg"
                  radius="sm"
                  color="brand.6"
                  value={rating}
                  aria-label={`Rating of ${user.name}`}
                />
                <Text size="sm" fw={600} w={28} ta="right">
                  {Math.round(rating)}
                </Text>
              </Group>
            ))
          )
        }
      </Loaded>
    </Panel>
  );
}

export function ChartsScreen(): ReactNode {
  const [{ period, category }, setFilters] = useFilters('period', 'category');
  const categories = useCategoryChoices();
  const view = viewOf(VIEWS, period);
  const { days, step } = SPANS[view];
  const from = useMemo(() => daysAgo(days - 1), [days]);
  const query = useQuery(
    ChartSeries,
    { period: { from }, filter: { categoryId: category }, step },
    { refresh: 'live', keepPrevious: true },
  );
  return (
    <>
      <PageHeader title="Charts" description={`By ${step.toLowerCase()}, in UTC`}>
        <Select
          size="xs"
          aria-label="Category"
          placeholder="All categories"
          searchable
          clearable
          data={categories}
          value={category ?? null}
          onChange={(value) => setFilters({ category: value })}
        />
        <ViewSwitch
          label="Period"
          views={VIEWS}
          value={view}
          onChange={(value) => setFilters({ period: value })}
        />
      </PageHeader>
      <Loaded query={query}>
        {({ statistics }) => (
          <Stack>
            <Totals statistics={statistics} />
            <TimeChart title="Intake" points={statistics.intake} empty={NO_ARTICLES} series={INTAKE} />
            <SimpleGrid cols={{ base: 1, md: 2 }}>
              <TimeChart title="Tonality" points={statistics.intake} empty={NO_ARTICLES} series={TONALITY} />
              <TimeChart
                title="Audience"
                points={statistics.audience}
                empty="Nothing was read in this period."
                series={AUDIENCE}
              />
              <Trending categoryId={category} />
              <AuthorRatings />
            </SimpleGrid>
          </Stack>
        )}
      </Loaded>
    </>
  );
}
