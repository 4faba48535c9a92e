import { Box, Text } from '@mantine/core';
import type { ReactNode } from 'react';

const PROBLEMS_SHOWN = 10;

export interface FileReport {
  rejected: number;
  problems: { line: number; problem: string }[];
  notices: string[];
}

/** What became of a file's rows. `children` says what was kept. */
export function ImportSummary({ report, children }: { report: FileReport; children: ReactNode }): ReactNode {
  const problems = report.problems
    .slice(0, PROBLEMS_SHOWN)
    .map(({ line, problem }) => `Line ${line}: ${problem}`);
  return (
    <Box role="status">
      <Text size="sm">
        {children}, {report.rejected} left out.
      </Text>
      {[...report.notices, ...problems].map((text, index) => (
        <Text key={index} size="xs" c="dimmed">
          {text}
        </Text>
      ))}
    </Box>
  );
}
