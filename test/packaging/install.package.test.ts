// Installs from the registry, so only `npm run test:package` runs it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { devDependencies } from '../../package.json';
import { packagePath } from '../../src/platform/package-path.js';
import { graphqlClient } from '../support/app.js';
import { scratchFolder } from '../support/database.js';

const ADMIN = { GLEANER_ADMIN_EMAIL: 'admin@example.org', GLEANER_ADMIN_PASSWORD: 'a long enough password' };

// npm and vitest add the checkout's own programs and modules to the environment; a user has neither.
const ENVIRONMENT = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(GLEANER_|DATABASE_URL|NODE_(ENV|PATH)|GIT_(DIR|INDEX|WORK)|npm_config_local_prefix)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(':')
    .filter((folder) => !folder.endsWith('node_modules/.bin'))
    .join(':'),
};

async function run(cwd: string, command: string, args: string[], settings = {}) {
  const { stdout } = await promisify(execFile)(command, args, {
    cwd,
    env: { ...ENVIRONMENT, ...settings },
  }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

async function packedFile() {
  const folder = scratchFolder();
  await run(packagePath(), 'npm', ['pack', '--silent', '--pack-destination', folder]);
  return join(folder, readdirSync(folder)[0]);
}

/** A repository of the files as they are now, so that it works in a shallow clone and before a commit. */
async function gitUrl() {
  const folder = scratchFolder();
  const listed = await run(packagePath(), 'git', [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  for (const name of listed.split('\0')) {
    if (name && existsSync(packagePath(name))) cpSync(packagePath(name), join(folder, name));
  }
  await run(folder, 'git', ['init']);
  await run(folder, 'git', ['add', '--all']);
  await run(folder, 'git', [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.org',
    'commit',
    '--no-gpg-sign',
    '-qm',
    'Copy',
  ]);
  return `git+${pathToFileURL(folder)}`;
}

async function serveIn(project: string) {
  const server = spawn(join(project, 'node_modules/.bin/gleaner'), ['serve'], {
    cwd: project,
    env: { ...ENVIRONMENT, ...ADMIN, HOST: '127.0.0.1', PORT: '0', GLEANER_PLUGINS: './plugin.js' },
  });
  const ended = once(server, 'close');
  onTestFinished(async () => void (await (server.kill(), ended)));
  let output = '';
  server.stderr.on('data', (text) => (output += text));
  await vi.waitFor(() => expect(output).toMatch(/listening at \S+\/graphql/), 120_000);
  return /listening at (\S+)\/graphql/.exec(output)[1];
}

test.for([
  ['npm pack', packedFile],
  ['a git URL', gitUrl],
] as const)(
  'installed from %s, Gleaner serves its console and takes a typed plug-in',
  { timeout: 1_200_000 },
  async ([, locate]) => {
    const project = scratchFolder();
    writeFileSync(join(project, 'package.json'), '{ "type": "module", "private": true }');
    const tools = (['typescript', '@types/node'] as const).map((name) => `${name}@${devDependencies[name]}`);
    await run(project, 'npm', [
      'install',
      '--no-audit',
      '--no-fund',
      '--prefer-offline',
      await locate(),
      ...tools,
    ]);

    cpSync(packagePath('test/packaging/samples/plugin.ts'), join(project, 'plugin.ts'));
    await run(project, 'node_modules/.bin/tsc', [
      '--strict',
      '--module',
      'nodenext',
      '--target',
      'es2023',
      '--types',
      'node',
      'plugin.ts',
    ]);

    const origin = await serveIn(project);
    for (const path of ['/', '/graphql']) {
      const page = await (await fetch(origin + path, { headers: { accept: 'text/html' } })).text();
      const assets = [...page.matchAll(/(?:src|href)="([^"]+\.(?:js|css))"/g)].map(
        ([, asset]) => new URL(asset, origin + path),
      );
      expect(assets.length, path).toBeGreaterThan(1);
      for (const asset of assets) expect((await fetch(asset)).status, asset.pathname).toBe(200);
    }

    // Importing analyses in threads, which load files of their own.
    const gleaner = (...args: string[]) =>
      run(project, 'node_modules/.bin/gleaner', args, { GLEANER_PLUGINS: './plugin.js' });
    writeFileSync(
      join(project, 'news.jsonl'),
      '{"title": "Night ferries return", "text": "The harbour board has agreed."}',
    );
    await gleaner('import', 'news.jsonl');
    const { login } = await graphqlClient(origin).ask(
      `mutation { login(email: "${ADMIN.GLEANER_ADMIN_EMAIL}", password: "${ADMIN.GLEANER_ADMIN_PASSWORD}") { token } }`,
    );
    const admin = graphqlClient(origin, login.token);
    expect(await admin.ask('{ search(query: "ferry") { nodes { title } } }')).toEqual({
      search: { nodes: [{ title: 'Night ferries return' }] },
    });
    expect(await gleaner('inspect', 'news.jsonl', '--adapter', 'shouting')).toContain('NIGHT FERRIES');
  },
);
