import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import pg from 'pg';
import { expect, onTestFinished, vi } from 'vitest';
import { startSession, UserEntity } from '../../src/accounts/index.js';
import { COST } from '../../src/accounts/passwords.js';
import * as schemaModule from '../../src/api/graphql/schema.js';
import { ResponseCache } from '../../src/api/graphql/response-cache.js';
import { openApp } from '../../src/app/open-app.js';
import { jobs } from '../../src/app/background.js';
import { startApi, startBackgroundWork } from '../../src/app/serve.js';
import { queueWaitingArticles } from '../../src/pipeline/index.js';
import { readConfig } from '../../src/platform/config.js';
import type { Role } from '../../src/platform/index.js';
import { processMetrics } from '../../src/platform/metrics.js';
import { drainQueue } from '../../src/platform/queue/worker.js';
import { emptyDatabase } from './database.js';
import { SCHEMA } from './operations.js';

const PASSWORD_COST = { ...COST };

/** Hashes passwords as slowly as a real server does, until the next `startTestApp`. */
export function useRealPasswordCost() {
  Object.assign(COST, PASSWORD_COST);
}

/** Talks GraphQL over HTTP, as a visitor or with a token. */
export function graphqlClient(origin: string, token?: string) {
  async function send(query: string, variables?: object) {
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const sent = request(`${origin}/graphql`, { method: 'POST', headers });
    const [response] = await once(sent.end(JSON.stringify({ query, variables })), 'response');
    return JSON.parse(await text(response));
  }
  return {
    token,
    send,
    /** The data of an operation that must succeed. */
    async ask(query: string, variables?: object) {
      const { data, errors } = await send(query, variables);
      expect(errors).toBeUndefined();
      return data;
    },
    /** The code and message of an operation that must fail. */
    async refused(query: string, variables?: object) {
      const { errors } = await send(query, variables);
      expect(errors).toBeDefined();
      return { code: errors[0].extensions.code as string, message: errors[0].message as string };
    },
  };
}

export type Client = ReturnType<typeof graphqlClient>;
export type TestApp = Awaited<ReturnType<typeof startTestApp>>;

/** A server on an empty database, until the test ends. Jobs and timers run only when the test says so. */
export async function startTestApp(settings: Record<string, string> = {}) {
  const environment = {
    ...(await emptyDatabase()),
    PORT: '0',
    GLEANER_ALLOW_HOSTS: '127.0.0.1',
    GLEANER_LOG_LEVEL: 'error',
    ...settings,
  };
  processMetrics.resetMetrics();
  // Each hash records its cost, so any process can check these.
  Object.assign(COST, { N: 2 ** 10, p: 1 });
  // The schema holds no state, and building it takes longer than many a test.
  vi.spyOn(schemaModule, 'createSchema').mockReturnValue(SCHEMA);
  const app = await openApp(readConfig(environment));
  onTestFinished(() => app.close());
  const origin = await startApi(app);
  const { ctx } = app;

  return {
    ctx,
    origin,
    environment,
    visitor: graphqlClient(origin),
    startBackgroundWork: () => startBackgroundWork(app),

    /** A new account, already signed in: hashing a password for each would slow every test. */
    async signInAs(role: Role, name = `Sample ${role.toLowerCase()}`) {
      const account = { name, role, email: `${randomUUID()}@example.org`, passwordHash: '', disabled: false };
      const user = await ctx.db.manager.save(UserEntity, {
        ...account,
        verifiedAt: ctx.now(),
        createdAt: ctx.now(),
      });
      const { token } = await startSession(ctx, user);
      return { ...graphqlClient(origin, token), id: user.id, email: user.email };
    },

    /** Runs the queued jobs, and fails if one does. */
    async drainJobs() {
      do {
        await queueWaitingArticles(ctx);
        await drainQueue(ctx, jobs);
      } while ((await ctx.db.query('select from stale_articles where failed_at is null limit 1')).length > 0);
      expect(await ctx.db.query('select last_error from stale_articles')).toEqual([]);
      const failed =
        'select task_identifier, last_error from graphile_worker.jobs where last_error is not null';
      expect(await ctx.db.query(failed)).toEqual([]);
    },
  };
}

/** How many SQL statements this process sends during `work`, with the response cache out of the way. */
export async function countStatements(work: () => Promise<unknown>) {
  const spy = vi.spyOn(pg.Client.prototype, 'query');
  const cache = vi.spyOn(ResponseCache.prototype, 'answer').mockImplementation((_, __, make) => make());
  try {
    await work();
    return spy.mock.calls.length;
  } finally {
    spy.mockRestore();
    cache.mockRestore();
  }
}

/** Moves this process's clock forward until the test ends. The database's clock stays. */
export function advanceClock(milliseconds: number) {
  const now = Date.now() + milliseconds;
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  vi.setSystemTime(now);
  onTestFinished(() => void vi.useRealTimers());
}
