import { Group, NativeSelect } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const HOURS = Array.from({ length: 24 }, (_, hour) => `${String(hour).padStart(2, '0')}:00`);

export const OWN_TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Monday is 1. */
export function weekdayName(weekday: number): string {
  return WEEKDAYS[weekday - 1] ?? '';
}

/** "Every Friday at 07:00 (Europe/Kyiv)". */
export function describeRepetition(day: string, hour: number, timeZone: string): string {
  return `Every ${day} at ${HOURS[hour]} (${timeZone})`;
}

type Field = ComponentProps<typeof NativeSelect>;

/** Takes a form's input props for each field. One that is left out is not shown. */
export function TimeOfWeek(props: { weekday?: Field; hour?: Field; timeZone: Field }): ReactNode {
  const { weekday, hour, timeZone } = props;
  const days = WEEKDAYS.map((label, position) => ({ value: String(position + 1), label }));
  const hours = HOURS.map((label, position) => ({ value: String(position), label }));
  // Browsers leave UTC, and the newer names of some zones, off their list.
  const zones = new Set([
    OWN_TIME_ZONE,
    'UTC',
    ...Intl.supportedValuesOf('timeZone'),
    String(timeZone.value),
  ]);
  return (
    <>
      {hour && (
        <Group grow gap="sm">
          {weekday && <NativeSelect label="Day" data={days} {...weekday} />}
          <NativeSelect label="Hour" data={hours} {...hour} />
        </Group>
      )}
      <NativeSelect label="Time zone" data={[...zones]} {...timeZone} />
    </>
  );
}
