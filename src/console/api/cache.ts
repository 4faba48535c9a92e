import { QueryClient } from '@tanstack/react-query';
import { ApiError } from './client.js';
import { currentSession, onSessionChange } from './session.js';

export const cache = new QueryClient({
  defaultOptions: {
    // The server may be on this machine, so the browser's idea of being offline says nothing.
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.code === 'UNREACHABLE',
    },
    mutations: { networkMode: 'always' },
  },
});

/** Asks again for what is on screen, except queries with `refresh: 'never'`. */
export function refreshQueries(): Promise<void> {
  return cache.invalidateQueries({ predicate: (query) => query.meta?.refresh !== 'never' });
}

let previous = currentSession();
onSessionChange(() => {
  const session = currentSession();
  // One person must never see what was loaded for another.
  if (session?.user.id !== previous?.user.id) cache.clear();
  else if (session?.token !== previous?.token) void refreshQueries();
  previous = session;
});
