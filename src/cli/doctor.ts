import { examine, type Finding } from '../operations/index.js';
import { unknownVariables } from '../platform/config.js';
import { messageOf } from '../platform/index.js';
import { withApp } from './with-app.js';

export async function doctor({ json }: { json?: boolean }): Promise<void> {
  const findings = await withApp<Finding[]>(async ({ ctx }) => [
    { subject: 'start', verdict: 'ok', message: 'The settings are valid, and any plug-ins load.' },
    ...(await examine(ctx)),
  ]).catch((error: unknown): Finding[] => [
    { subject: 'start', verdict: 'fault', message: messageOf(error) },
  ]);

  for (const name of unknownVariables(process.env)) {
    findings.push({
      subject: 'settings',
      verdict: 'warning',
      message: `${name} is not one of Gleaner's variables.`,
    });
  }

  const lines = findings.map(
    ({ verdict, subject, message }) => `${verdict.padEnd(8)} ${subject.padEnd(15)} ${message}`,
  );
  console.log(json ? JSON.stringify(findings, null, 2) : lines.join('\n'));
  const faults = findings.filter(({ verdict }) => verdict === 'fault');
  if (faults.length > 0) {
    throw new Error(`Faults found in: ${faults.map(({ subject }) => subject).join(', ')}.`);
  }
}
