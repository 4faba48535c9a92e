import { Alert, Button, Group, Progress, Stack, Text } from '@mantine/core';
import pLimit from 'p-limit';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import { refreshQueries } from '../../api/cache.js';
import { request } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { countOf } from '../../shared/format.js';
import { Failure } from '../../shared/states.js';
import { RunSource, SourceRunTimes } from './sources.generated.js';

// A browser opens six connections to a server, and the screen needs some for itself.
const SOURCES_AT_ONCE = 4;
const FAILURES_SHOWN = 5;

interface Outcome {
  name: string;
  stored: number;
  error: string | null;
}

async function findUngathered(after: string | null = null): Promise<{ id: string; name: string }[]> {
  const { nodes, pageInfo } = (await request(SourceRunTimes, { after })).sources;
  const rest = pageInfo.hasNextPage ? await findUngathered(pageInfo.endCursor) : [];
  return [...nodes.filter(({ paused, lastRunAt }) => !paused && !lastRunAt), ...rest];
}

/** Runs every source that has never run, which would otherwise wait for its schedule. */
export function FirstGathering(): ReactNode {
  const [total, setTotal] = useState(0);
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const {
    mutate: gather,
    isSuccess,
    error,
  } = useAction(
    async () => {
      const sources = await findUngathered();
      setTotal(sources.length);
      await pLimit(SOURCES_AT_ONCE).map(sources, async ({ id, name }) => {
        const outcome = await request(RunSource, { id }).then(
          ({ runSource }) => runSource,
          ({ message }: Error) => ({ stored: 0, error: message }),
        );
        setOutcomes((earlier) => [...earlier, { name, ...outcome }]);
        void refreshQueries();
      });
    },
    { onError() {} },
  );
  useEffect(() => gather(), [gather]);
  if (error) return <Failure error={error} retry={gather} />;

  const stored = outcomes.reduce((sum, outcome) => sum + outcome.stored, 0);
  const failures = outcomes.filter((outcome) => outcome.error);
  return (
    <Stack gap={6} mt="md">
      <Group justify="space-between">
        <Text size="sm" fw={500}>
          {isSuccess ? 'Gathered' : 'Gathering'}
        </Text>
        <Text size="sm" c="dimmed" role="status">
          {outcomes.length} of {countOf(total, 'source')}, {countOf(stored, 'new article')}
        </Text>
      </Group>
      <Progress
        value={isSuccess ? 100 : 10 + (90 * outcomes.length) / (total || 1)}
        animated={!isSuccess}
        aria-label="Gathering"
      />
      {failures.length > 0 && (
        <Alert color="orange" mt="xs" title={`${countOf(failures.length, 'source')} could not be read`}>
          {failures.slice(0, FAILURES_SHOWN).map((failure, index) => (
            <Text key={index} size="sm">
              {failure.name}: {failure.error}
            </Text>
          ))}
        </Alert>
      )}
      {isSuccess && (
        <Group gap="xs" mt="xs">
          <Button component={Link} to="/">
            Open the catalogue
          </Button>
          <Button component={Link} to="/admin/sources" variant="default">
            See the sources
          </Button>
        </Group>
      )}
    </Stack>
  );
}
