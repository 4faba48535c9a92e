import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useQuery } from '../../api/hooks.js';
import { countOf } from '../../shared/format.js';
import { Panel } from '../parts/panel.js';
import { MailOfDigest } from './mailing.generated.js';

/** A server that puts an id into each refusal gives as many causes as readers. */
const FAULTS_SHOWN = 3;

/** What became of a digest's mail. Nothing, until it is sent. */
export function MailingPanel({ digestId }: { digestId: string }): ReactNode {
  const mailing = useQuery(MailOfDigest, { digestId }, { pollMs: 4000 }).data?.digestMailing;
  if (!mailing) return null;
  const { sent, underWay, unsent, faults } = mailing;
  if (sent + underWay + unsent === 0) return null;
  return (
    <Panel title="Mail" padded>
      {sent > 0 && <Text size="sm">Sent to {countOf(sent, 'reader')}.</Text>}
      {underWay > 0 && <Text size="sm">Still going to {countOf(underWay, 'reader')}.</Text>}
      {unsent > 0 && (
        <>
          <Text size="sm" fw={600} c="var(--mantine-color-error)" role="status">
            It has not reached {countOf(unsent, 'reader')}.
          </Text>
          {faults.slice(0, FAULTS_SHOWN).map(({ fault, count }) => (
            <Text key={fault} size="xs" style={{ overflowWrap: 'anywhere' }}>
              {countOf(count, 'reader')}: {fault}
            </Text>
          ))}
          {faults.length > FAULTS_SHOWN && (
            <Text size="xs">And {countOf(faults.length - FAULTS_SHOWN, 'other cause')}.</Text>
          )}
          <Text size="xs" c="dimmed">
            Once the cause is mended, send it again. Only those who lack it will be mailed.
          </Text>
        </>
      )}
    </Panel>
  );
}
