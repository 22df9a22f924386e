import type { ApiInput, ApiOutput } from '@ace/server';
import { keepPreviousData, QueryClient, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { announce } from '../shell/toast.tsx';
import { hasCode, type Read, read, type Tagged, type Target } from './client.ts';

export const queryClient: QueryClient = new QueryClient({
  // The server is often on loopback, where it does not matter whether the browser is online.
  defaultOptions: { queries: { retry: false, networkMode: 'always' }, mutations: { networkMode: 'always' } },
});

const bodyOf = <Body>({ body }: Tagged<Body>): Body => body;

interface LiveOptions {
  everyMs?: number | false;
  enabled?: boolean;
  /** Shows the last answer while that to a new query is on its way, as a search does. */
  keepsLast?: boolean;
}

/** A route's answer, asked for again and again while the tab is in view. */
export function useLive<Name extends Read>(
  name: Name,
  target: Target,
  query: ApiInput<Name>,
  { everyMs = 2000, enabled = true, keepsLast = false }: LiveOptions = {},
): UseQueryResult<ApiOutput<Name>> {
  return useQuery({
    queryKey: [name, target, query],
    queryFn: ({ queryKey }) => read(name, target, query, queryClient.getQueryData(queryKey)),
    select: bodyOf<ApiOutput<Name>>,
    // Each search indexes some more.
    refetchInterval: ({ state }) => (hasCode(state.error, 'still-indexing') ? 200 : everyMs),
    enabled,
    ...(keepsLast && { placeholderData: keepPreviousData }),
  });
}

export interface Action {
  /** Does nothing while an earlier call is under way. `done` is what the user is told. */
  run(work: () => Promise<unknown>, done: string, then?: () => void): void;
  /** For a form to drop its draft, once the next call has succeeded. */
  onceDone(listener: () => void): void;
  /** Forgets the error. */
  reset(): void;
  isPending: boolean;
  error: Error | null;
}

export function useAction(): Action {
  const isOnShow = useRef(true);
  useEffect(
    () => () => {
      isOnShow.current = false;
    },
    [],
  );
  const onDone = useRef<() => void>(undefined);
  const { mutate, reset, isPending, error } = useMutation({
    mutationFn: (work: () => Promise<unknown>) => work(),
    onError: ({ message }) => isOnShow.current || announce(`That did not work. ${message}`),
    onSettled: () => void queryClient.invalidateQueries(),
  });
  return {
    run(work, done, then) {
      if (queryClient.isMutating()) return;
      mutate(async () => {
        await work();
        onDone.current?.();
        onDone.current = undefined;
        announce(done);
        then?.();
      });
    },
    onceDone(listener) {
      onDone.current = listener;
    },
    reset,
    isPending,
    error,
  };
}
