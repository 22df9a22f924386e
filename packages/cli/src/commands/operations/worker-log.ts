import type { Ace } from '@ace/core';
import type { Io } from '../../shared/io.ts';
import { print } from '../../shared/print.ts';

export type Log = (event: string, fields?: Record<string, string | number | undefined>) => void;

/** One line for each event. Values are written as JSON, so that none can start a line of its own. */
export function openLog(io: Io, json: boolean): Log {
  return (event, fields = {}) => {
    const time = new Date().toISOString();
    const pairs = Object.entries(fields).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}=${JSON.stringify(value)}`,
    );
    print(io, json ? JSON.stringify({ time, event, ...fields }) : [time, event, ...pairs].join(' '));
  };
}

/** Counts and places only. Even the reason for a rejection can quote a model. */
export function logEvents(ace: Ace, log: Log): void {
  const pathOf = (scope: readonly string[]): string => scope.join('/') || '/';
  ace.on('revision', ({ scope, revision, changes, runIds }) =>
    log('revision', { scope: pathOf(scope), revision, changes: changes.length, runs: runIds.length }),
  );
  ace.on('drop', ({ scope, revision, before, after, undoneIn }) =>
    log('drop', { scope: pathOf(scope), revision, before: before.meanScore, after: after.meanScore, undoneIn }),
  );
  ace.on('rejected', ({ scope, runIds }) => log('rejected', { scope: pathOf(scope), runs: runIds.length }));
  ace.on('error', ({ code, message, runIds }) => log('error', { code, runs: runIds?.length, message }));
}
