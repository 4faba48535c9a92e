import { Box, Button, Card, Group, Slider, Stack, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useMutation, useQuery } from '../api/hooks.js';
import { formatNumber } from '../shared/format.js';
import { PageHeader } from '../shared/page-header.js';
import { Named } from '../shared/record-table.js';
import { Loaded } from '../shared/states.js';
import { RatingWeights, SetRatingWeights } from './rating-weights.generated.js';

type Weights = RatingWeights['ratingWeights'];

const CRITERIA: [keyof Weights, string, string][] = [
  ['stars', 'Stars', 'Readers’ votes.'],
  ['uniqueness', 'Uniqueness', 'How little of the text was stored already.'],
  ['directViews', 'Direct views', 'Views with no referrer.'],
  ['referredViews', 'Referred views', 'Views by a link from elsewhere.'],
];

function WeightsForm({ saved }: { saved: Weights }): ReactNode {
  const form = useForm({ initialValues: saved });
  const save = useMutation(SetRatingWeights, { success: 'The weights are saved.' });
  const total = Object.values(form.values).reduce((sum, weight) => sum + weight, 0);
  return (
    <form onSubmit={form.onSubmit((input) => save.mutate({ input }))}>
      <Card padding="lg">
        <Stack gap="lg">
          {CRITERIA.map(([key, label, meaning]) => (
            <div key={key}>
              <Group justify="space-between" wrap="nowrap" mb={6} fz="sm">
                <div>
                  <Named name={label} detail={meaning} />
                </div>
                <Text fw={650}>{formatNumber((100 * form.values[key]) / (total || 1), 0)}%</Text>
              </Group>
              <Slider
                thumbLabel={label}
                label={null}
                max={1}
                step={0.01}
                value={form.values[key]}
                onChange={(value) => form.setFieldValue(key, value)}
              />
            </div>
          ))}
        </Stack>
      </Card>
      <Button type="submit" mt="md" disabled={!form.isDirty() || total === 0} loading={save.isPending}>
        Save and rate again
      </Button>
    </form>
  );
}

export function RatingWeightsScreen(): ReactNode {
  const query = useQuery(RatingWeights, {});
  return (
    <Box maw={620}>
      <PageHeader
        title="Rating weights"
        description="What authors’ and articles’ ratings are made of. Higher-rated authors are offered digests first."
      />
      <Loaded query={query}>
        {({ ratingWeights }) => <WeightsForm key={JSON.stringify(ratingWeights)} saved={ratingWeights} />}
      </Loaded>
    </Box>
  );
}
