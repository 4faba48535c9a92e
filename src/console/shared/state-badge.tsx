import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { labelOf } from './format.js';

const STATES_BY_COLOUR = {
  teal: ['HEALTHY', 'SUCCEEDED', 'DONE', 'SENT', 'OK', 'ACTIVE', 'COMPLETED', 'PUBLISHED'],
  blue: ['RUNNING', 'STARTED', 'ACCEPTED', 'SUBMITTED', 'SCHEDULED'],
  orange: ['QUIET', 'PENDING', 'REFUSED', 'OFFERED', 'CHANGES_REQUESTED', 'TIMED_OUT'],
  red: ['FAILING', 'FAILED', 'REJECTED', 'EXPIRED'],
};

/** A value of one of the API's status enums. */
export function StateBadge({ state }: { state: string }): ReactNode {
  const [colour = 'gray'] =
    Object.entries(STATES_BY_COLOUR).find(([, states]) => states.includes(state)) ?? [];
  return (
    <Badge color={colour} miw="max-content">
      {labelOf(state)}
    </Badge>
  );
}
