import { BarChart, type ChartSeries } from '@mantine/charts';
import { Button, Group, Table, Text, ColorSwatch } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { formatNumber } from '../../shared/format.js';
import { formatDate } from '../../shared/time.js';
import { Panel } from '../parts/panel.js';

const HEIGHT = 200;

interface Props<Name extends string> {
  title: string;
  points: (Record<NoInfer<Name>, number> & { start: string })[];
  series: readonly (ChartSeries & { name: Name; label: string; color: string })[];
  /** What it says when every figure is 0. */
  empty: string;
}

/** Stacked bars over time, or the same figures as a table. */
export function TimeChart<Name extends string>({ title, points, series, empty }: Props<Name>): ReactNode {
  const [isTable, { toggle }] = useDisclosure();
  const data = points.map((point) => ({ ...point, start: formatDate(point.start, 'DAY_OF_YEAR') }));
  const corner = (
    <Button size="compact-xs" variant="subtle" onClick={toggle}>
      {isTable ? 'As a chart' : 'As a table'}
    </Button>
  );
  if (!points.some((point) => series.some(({ name }) => point[name] > 0))) {
    return (
      <Panel title={title} padded>
        <Text size="sm" c="dimmed">
          {empty}
        </Text>
      </Panel>
    );
  }
  return (
    <Panel title={title} corner={corner} padded>
      {isTable ? (
        <Table
          data={{
            head: ['From', ...series.map(({ label }) => label)],
            body: data.map((point) => [point.start, ...series.map(({ name }) => formatNumber(point[name]))]),
          }}
          verticalSpacing={2}
        />
      ) : (
        <>
          <BarChart
            h={HEIGHT}
            type="stacked"
            data={data}
            dataKey="start"
            series={[...series]}
            tickLine="none"
            strokeDasharray="0"
            gridColor="var(--hairline)"
            valueFormatter={formatNumber}
            xAxisProps={{ minTickGap: 24, interval: 'equidistantPreserveStart' }}
            yAxisProps={{ allowDecimals: false, width: 44 }}
            gridProps={{ yAxisId: 'left' }}
            barChartProps={{ title, margin: { top: 8 } }}
          />
          <Group gap="md" justify="center">
            {series.map(({ name, label, color }) => (
              <Group key={name} gap={6}>
                <ColorSwatch
                  size={10}
                  withShadow={false}
                  color={`var(--mantine-color-${color.replace('.', '-')})`}
                />
                <Text size="xs" c="dimmed">
                  {label}
                </Text>
              </Group>
            ))}
          </Group>
        </>
      )}
    </Panel>
  );
}
