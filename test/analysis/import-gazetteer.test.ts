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

test('padding with NUL, full-width letters and a code fence do not spoil a gazetteer file', async () => {
  const app = await startTestApp();
  const files = ['name,types,aliases\nOtter Ferry\0,ＰＬＡＣＥ,Otter\0\n', '```csv\nname\nSampleton\n```\n'];
  for (const csv of files) {
    const { stdout } = await gleanerReading(csv, ['import-gazetteer', '-'], app.environment);
    expect(stdout).toContain('1 rows, 1 entries saved, 0 rejected');
  }
  const moderator = await app.signInAs('MODERATOR');
  const { gazetteer } = await moderator.ask('{ gazetteer { nodes { name aliases types } } }');
  expect(gazetteer.nodes).toContainEqual({ name: 'Otter Ferry', aliases: ['Otter'], types: ['PLACE'] });
});
