import { notifications } from '@mantine/notifications';
import * as tanstack from '@tanstack/react-query';
import { useEffect } from 'react';
import { refreshQueries } from './cache.js';
import { ApiError, request, type Operation } from './client.js';
import { watchEvents } from './live.js';

interface QueryOptions {
  enabled?: boolean;
  /**
   * A query is asked again after any mutation and on return to the tab. `live` adds the server's events, and
   * `never` is for what is costly to ask.
   */
  refresh?: 'live' | 'never';
  /** Shows the last answer while the one for new variables loads, as suits a filtered list. */
  keepPrevious?: boolean;
}

interface CommonOptions {
  enabled: boolean;
  meta: Pick<QueryOptions, 'refresh'>;
  staleTime: number;
}

function useCommonOptions({ enabled = true, refresh }: QueryOptions): CommonOptions {
  useEffect(() => (enabled && refresh === 'live' ? watchEvents() : undefined), [enabled, refresh]);
  return { enabled, meta: { refresh }, staleTime: refresh === 'never' ? Infinity : 0 };
}

export function useQuery<Data, Variables>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  options: QueryOptions & { pollMs?: number | ((data: Data | undefined) => number | false) } = {},
): tanstack.UseQueryResult<Data> {
  const { pollMs, keepPrevious } = options;
  return tanstack.useQuery<Data>({
    ...useCommonOptions(options),
    queryKey: [operation.text, variables],
    queryFn: ({ signal }) => request(operation, variables, { signal }),
    placeholderData: keepPrevious ? tanstack.keepPreviousData : undefined,
    refetchInterval: ({ state }) => (typeof pollMs === 'function' ? pollMs(state.data) : pollMs),
  });
}

export interface Connection {
  nodes: unknown[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** `data` is the first page's connection, holding the nodes of all the pages loaded so far. */
export type Pages<List extends Connection> = tanstack.UseInfiniteQueryResult<List>;

/** A list that grows by its cursor. The operation takes `$after`, and `listOf` finds the connection in its data. */
export function usePages<Data, Variables extends { after?: string | null }, List extends Connection>(
  operation: Operation<Data, Variables>,
  variables: NoInfer<Variables>,
  listOf: (data: Data) => List,
  options: QueryOptions & { pollMs?: number } = {},
): Pages<List> {
  return tanstack.useInfiniteQuery({
    ...useCommonOptions(options),
    queryKey: [operation.text, variables, 'pages'],
    initialPageParam: null as string | null,
    queryFn: async ({ pageParam: after, signal }) =>
      listOf(await request(operation, { ...variables, after }, { signal })),
    getNextPageParam: ({ pageInfo }: List) => (pageInfo.hasNextPage ? pageInfo.endCursor : null),
    placeholderData: options.keepPrevious ? tanstack.keepPreviousData : undefined,
    refetchInterval: options.pollMs,
    select: ({ pages }) => ({ ...(pages[0] as List), nodes: pages.flatMap((page) => page.nodes) }),
  });
}

interface MutationOptions<Data, Variables> {
  /** What a toast says when it has worked. */
  success?: string;
  onSuccess?: (data: Data, variables: Variables) => void;
  /** Takes the place of the toast that shows an error. */
  onError?: (error: Error) => void;
  /** False leaves the screen's queries alone, as suits an autosave. */
  refresh?: boolean;
}

function showError(error: Error): void {
  notifications.show({ color: 'red', title: 'That did not work', message: error.message, autoClose: 10_000 });
}

/** Any change on the server, such as an upload. It stays pending until the screen's queries are fresh again. */
export function useAction<Data, Variables = void>(
  act: (variables: Variables) => Promise<Data>,
  { success, onSuccess, onError = showError, refresh = true }: MutationOptions<Data, Variables> = {},
): tanstack.UseMutationResult<Data, Error, Variables> {
  return tanstack.useMutation({
    mutationFn: (variables: Variables) => act(variables),
    onError(error) {
      onError(error);
      // The screen was out of date, and the person is told to read what has changed.
      if (refresh && error instanceof ApiError && error.code === 'CONFLICT') void refreshQueries();
    },
    async onSuccess(data, variables) {
      if (success) notifications.show({ message: success, role: 'status' });
      onSuccess?.(data, variables);
      if (refresh) await refreshQueries();
    },
  });
}

export function useMutation<Data, Variables>(
  operation: Operation<Data, Variables>,
  options?: NoInfer<MutationOptions<Data, Variables>>,
): tanstack.UseMutationResult<Data, Error, Variables> {
  return useAction((variables: Variables) => request(operation, variables), options);
}
