import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';
import { gleanerReading } from '../support/cli.js';

test("import-gazetteer saves the good rows, and a bad file's control characters do not reach the terminal", async () => {
  const app = await startTestApp();
  const csv = 'name,types,re\x1b[2Jmark\nOtter Ferry,PLACE,\nAna Sample,WI\x1b[2JZARD,\n';

  const { stdout, stderr } = await gleanerReading(csv, ['import-gazetteer', '-'], app.environment);

  expect(stdout).toContain('2 rows, 1 entries saved, 1 rejected');
  expect(stderr).toContain('These columns are not used');
  expect(stderr).toContain('line 3');
  expect(stderr).not.toContain('\x1b');
});
