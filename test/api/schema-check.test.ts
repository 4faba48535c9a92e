import { spawnSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/database.js';

test('the schema check passes additions, and names what was removed or changed', () => {
  const baseline = join(scratchFolder(), 'baseline.graphql');
  const check = (...options: string[]) =>
    spawnSync('npm', ['run', '--silent', 'schema:check', '--', '--baseline', baseline, ...options], {
      encoding: 'utf8',
    });

  writeFileSync(baseline, 'type Query { me: User } type User { id: ID! }');
  expect(check()).toMatchObject({ status: 0, stderr: '' });

  appendFileSync(baseline, 'extend type User { name: Int, shoeSize: Int }');
  const { status, stderr } = check();
  expect(status).toBe(1);
  expect(stderr).toContain('User.name changed type');
  expect(stderr).toContain('User.shoeSize was removed');

  check('--update');
  expect(check().status).toBe(0);
});
