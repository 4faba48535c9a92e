// Keeps queries with `refresh: 'live'` up to date, over a socket that is open only while one is on screen.
import { createClient } from 'graphql-ws';
import { cache } from './cache.js';
import { AnyArticleAdded, AnyNewsroomEvent } from './live.generated.js';
import { currentSession, hasRole, onSessionChange } from './session.js';

// A run of a source brings many events at once.
const GATHERING_MS = 1000;

let watchers = 0;
let disconnect: (() => void) | undefined;
let pendingRefresh: number | undefined;

function refreshSoon(): void {
  pendingRefresh ??= setTimeout(() => {
    pendingRefresh = undefined;
    const refetchType = document.hidden ? 'none' : 'active';
    void cache.invalidateQueries({ predicate: (query) => query.meta?.refresh === 'live', refetchType });
  }, GATHERING_MS);
}

function connect(): () => void {
  const session = currentSession();
  const client = createClient({
    url: `${location.origin.replace(/^http/, 'ws')}/graphql`,
    connectionParams: session ? { authorization: `Bearer ${session.token}` } : {},
    retryAttempts: Infinity,
    shouldRetry: () => true,
    retryWait: (retries) => new Promise((resolve) => setTimeout(resolve, Math.min(2 ** retries, 30) * 1000)),
    // Whatever happened before the socket opened was not heard.
    on: { connected: refreshSoon },
  });
  const isStaff = hasRole(session?.user ?? null, 'AUTHOR');
  const subscriptions = isStaff ? [AnyArticleAdded, AnyNewsroomEvent] : [AnyArticleAdded];
  // After an error, the refresh meets the same refusal and shows it.
  const sink = { next: refreshSoon, error: refreshSoon, complete() {} };
  const stops = subscriptions.map(({ text }) => client.subscribe({ query: text }, sink));
  // The socket closes with its last subscription.
  return () => stops.forEach((stop) => stop());
}

function reconnect(): void {
  disconnect?.();
  disconnect = watchers > 0 && !currentSession()?.hasEnded ? connect() : undefined;
}

onSessionChange(reconnect);

/** Returns the function that stops watching. */
export function watchEvents(): () => void {
  watchers += 1;
  if (watchers === 1) reconnect();
  return () => {
    watchers -= 1;
    if (watchers === 0) reconnect();
  };
}
