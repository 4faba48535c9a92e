import { Alert, Badge, Card, Group, Loader, Stack, Text, Title } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Eye } from 'lucide-react';
import type { ReactNode } from 'react';
import { useQuery } from '../../api/hooks.js';
import { countOf } from '../../shared/format.js';
import { Empty } from '../../shared/states.js';
import { Time } from '../../shared/time.js';
import { PreviewSource, type PreviewSourceVariables } from './sources.generated.js';

const PAUSE_MS = 700;
const ITEMS_SHOWN = 10;

type Input = PreviewSourceVariables['input'];

function Items({ preview }: { preview: PreviewSource['previewSource'] }): ReactNode {
  return (
    <Stack gap="sm">
      <Text size="sm" c="dimmed" role="status">
        {[preview.title, countOf(preview.found, 'item'), preview.url].filter(Boolean).join(' · ')}
      </Text>
      {preview.items.slice(0, ITEMS_SHOWN).map(({ title, text, byline, publishedAt, rejection }, index) => (
        <div key={index}>
          <Text size="sm" fw={600} td={rejection ? 'line-through' : undefined}>
            {title}
          </Text>
          {rejection && <Badge color="orange">{rejection}</Badge>}
          <Text size="xs" c="dimmed">
            {byline} {publishedAt && <Time value={publishedAt} />}
          </Text>
          <Text size="sm" c="dimmed" lineClamp={2}>
            {text.slice(0, 400)}
          </Text>
        </div>
      ))}
    </Stack>
  );
}

interface Props {
  /** Null until the form holds enough to read the source. */
  input: Input | null;
  /** An address or a secret is half typed, and must not be sent anywhere yet. */
  isHeld: boolean;
  /** The source has a login or headers, which the form does not know and so cannot send. */
  lacksLogin: boolean;
  note?: string;
}

export function SourcePreview({ input, isHeld, lacksLogin, note }: Props): ReactNode {
  const current = JSON.stringify(input);
  const [settled] = useDebouncedValue(current, PAUSE_MS);
  const { data, error, isFetching } = useQuery(
    PreviewSource,
    { input: input as Input },
    { enabled: input !== null && !isHeld && settled === current, refresh: 'never', keepPrevious: true },
  );
  const fault = error?.message ?? data?.previewSource.error;

  function show(): ReactNode {
    if (input && fault && lacksLogin) {
      return (
        <Alert color="gray" title="Without its login, it cannot be read">
          {fault} Saving keeps the stored login.
        </Alert>
      );
    }
    if (input && fault) {
      return (
        <Alert color="red" title="It cannot be read like this">
          {fault}
        </Alert>
      );
    }
    if (input && data) return <Items preview={data.previewSource} />;
    return (
      <Empty icon={Eye} title={isFetching ? 'Reading the source…' : 'Nothing to show yet'}>
        Fill in the required fields and move on to the next, to see what would be gathered. Nothing is stored.
      </Empty>
    );
  }
  return (
    <Card component="section" aria-label="Preview" bg="var(--surface-muted)">
      <Group justify="space-between" mb="xs">
        <Title order={2} size="h3">
          Preview
        </Title>
        {isFetching && <Loader size="xs" />}
      </Group>
      {note && (
        <Text size="xs" c="dimmed" mb="xs">
          {note}
        </Text>
      )}
      {show()}
    </Card>
  );
}
