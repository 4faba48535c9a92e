import { createClient } from 'graphql-ws';
import { onTestFinished, vi } from 'vitest';
import WebSocket from 'ws';
import type { Role } from '../../src/platform/index.js';
import { graphqlClient, type Client, type TestApp } from './app.js';

export const until = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000 });

export const headersOf = ({ token }: Client): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};

export async function keyOf(app: Pick<TestApp, 'origin'>, admin: Client, role: Role) {
  const { createApiKey } = await admin.ask(
    `mutation { createApiKey(name: "Site", role: ${role}) { secret apiKey { id } } }`,
  );
  return { ...graphqlClient(app.origin, createApiKey.secret), id: createApiKey.apiKey.id };
}

/** Subscribes. `data` fills with the events, and `end` becomes the code of the error that ends them. */
export function watch(origin: string, query: string, token?: string, webSocketImpl: unknown = WebSocket) {
  const client = createClient({
    url: `${origin.replace('http', 'ws')}/graphql`,
    webSocketImpl,
    connectionParams: token ? { authorization: `Bearer ${token}` } : {},
    retryAttempts: 0,
  });
  onTestFinished(() => client.terminate());
  const seen = { data: [], end: undefined };
  client.subscribe(
    { query },
    {
      next: ({ data }) => seen.data.push(Object.values(data!)[0]),
      error: (error) => (seen.end = Array.isArray(error) ? error[0].extensions.code : error.code),
      complete: () => undefined,
    },
  );
  return seen;
}
