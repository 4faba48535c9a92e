import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { startTestApp } from '../support/app.js';

test('the demo fills an empty newsroom, and its sign-ins and query work', async () => {
  const app = await startTestApp();
  const demo = () =>
    promisify(execFile)('npm', ['run', 'demo'], { env: { ...process.env, ...app.environment } });
  const { stdout } = await demo();

  const signIns = [...stdout.matchAll(/^ +([A-Z]+) +(\S+@\S+) +(\S+)$/gm)];
  expect(signIns.map(([, role]) => role)).toEqual(['ADMIN', 'MODERATOR', 'AUTHOR', 'AUTHOR', 'READER']);
  for (const [, role, email, password] of signIns) {
    const { login } = await app.visitor.ask(
      `mutation { login(email: "${email}", password: "${password}") { user { role } } }`,
    );
    expect(login.user.role).toBe(role);
  }
  expect((await app.visitor.ask(/\{ articles.*/.exec(stdout)![0])).articles.nodes).toHaveLength(5);

  const { articles } = await app.visitor.ask('{ articles { nodes { language categories { name } } } }');
  // Twelve gathered, less the syndicated copy, and one written.
  expect(articles.nodes).toHaveLength(12);
  expect(new Set(articles.nodes.map((node) => node.language))).toEqual(new Set(['en', 'uk', 'hi']));
  expect(articles.nodes.filter((node) => node.categories.length === 0)).toEqual([]);

  await expect(demo()).rejects.toThrow(/in use already/);
}, 120_000);
