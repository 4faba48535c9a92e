import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/index.js';
import { graphqlClient } from '../support/app.js';
import { gleaner, gleanerServe } from '../support/cli.js';
import { newDatabase } from '../support/database.js';

const FOLDER = packagePath('test/operations/samples');
const ADVICE =
  'A kept backup no longer opens, most likely because a migration was rewritten in place. ' +
  'If its version is not released yet, run "npm run fixture:backup" and commit the result. ' +
  'If it is, put the migration back and add a new one';

test.for(readdirSync(FOLDER).filter((name) => name.endsWith('.backup')))(
  '%s opens in this release',
  async (name) => {
    const environment = await newDatabase();
    const server = await gleanerServe(environment, ['--api-only']);
    const { status, stderr } = await gleaner(['restore', `${FOLDER}/${name}`], environment);
    expect({ status, stderr }, ADVICE).toEqual({ status: 0, stderr: '' });

    const { login } = await graphqlClient(server.origin).ask(
      'mutation { login(email: "admin@example.org", password: "the demo fixture") { token } }',
    );
    const admin = graphqlClient(server.origin, login.token);
    const { articles, users, digests } = await admin.ask(`{
    articles { nodes { id title language categories { name } } }
    users { totalCount }
    digests { totalCount }
  }`);
    expect(articles.nodes.length, ADVICE).toBeGreaterThan(10);
    expect(new Set(articles.nodes.map((node) => node.language))).toEqual(new Set(['en', 'uk', 'hi']));
    expect(users.totalCount).toBe(5);
    expect(digests.totalCount).toBeGreaterThan(0);

    // The stored index must still be understood.
    for (const { id, title, categories } of articles.nodes) {
      const { search } = await admin.ask(
        'query ($title: String!) { search(query: $title) { nodes { id } } }',
        { title },
      );
      expect(search.nodes, ADVICE).toContainEqual({ id });
      expect(categories).not.toEqual([]);
    }
  },
);
