import type { ApiInput, ApiOutput } from '@ace/server';
import { useEffect, useRef, useState } from 'react';
import { streamTry, write } from '../api/client.ts';
import { queryClient } from '../api/hooks.ts';
import type { Scope } from '../api/types.ts';

export type TryChange = ApiInput<'tryChange'>['change'];
export type TryReport = Extract<ApiOutput<'tryChange'>, { type: 'report' }>;

export type TryState =
  | { step: 'idle' | 'estimating' | 'stopped' }
  | { step: 'failed'; error: Error }
  | { step: 'estimated'; estimate: ApiOutput<'estimateTry'> }
  | { step: 'running'; done: number; total: number }
  | { step: 'done'; change: TryChange; report: TryReport };

interface Trying {
  state: TryState;
  estimate(change: TryChange): void;
  start(change: TryChange, total: number): void;
  /** Also happens when the component leaves the page, since nobody would see the report. */
  stop(): void;
}

const cutOff = 'The connection ended before the report came. Try it again.';

export function useTry(scope: Scope): Trying {
  const [state, setState] = useState<TryState>({ step: 'idle' });
  const current = useRef<AbortController>(undefined);
  useEffect(() => () => current.current?.abort(), []);

  function begin(first: TryState, work: (signal: AbortSignal) => Promise<TryState>): void {
    current.current = new AbortController();
    const { signal } = current.current;
    setState(first);
    void work(signal)
      .catch((error: Error): TryState => ({ step: 'failed', error }))
      .then((last) => signal.aborted || setState(last));
  }

  async function run(change: TryChange, signal: AbortSignal): Promise<TryState> {
    let last: TryState = { step: 'failed', error: new Error(cutOff) };
    await streamTry(scope, { change }, signal, (line) => {
      if (line.type === 'progress') setState({ step: 'running', ...line });
      else if (line.type === 'report') last = { step: 'done', change, report: line };
      else last = { step: 'failed', error: new Error(line.error.message) };
      // A body that breaks off is a TypeError, in each browser's own words.
    }).catch((error: Error) => error instanceof TypeError || Promise.reject(error));
    void queryClient.invalidateQueries();
    return last;
  }

  return {
    state,
    estimate: (change) =>
      begin({ step: 'estimating' }, async () => ({
        step: 'estimated',
        estimate: await write('estimateTry', { scope }, { change }),
      })),
    start: (change, total) => begin({ step: 'running', done: 0, total }, (signal) => run(change, signal)),
    stop() {
      current.current?.abort();
      setState({ step: state.step === 'running' ? 'stopped' : 'idle' });
    },
  };
}
