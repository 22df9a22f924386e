import type { RunDetails } from '@ace/core';
import { lessonsOfRun } from '@ace/core/inspect';
import { Refusal } from '../../agent/failures.ts';
import type { runRoutes } from '../../api/routes/run.ts';
import { isWithin } from '../keys.ts';
import { type Actions, type Call, nothing } from './action.ts';

type Address = NonNullable<RunDetails['parent']>;

async function runOf({ ace, scope, id }: Call): Promise<RunDetails> {
  const run = await ace.runs.get(id, { scope });
  if (!run) throw new Refusal('not-found', 'This scope has no run with that id.');
  return run;
}

/** A key is for one playbook, so another's run is only named. */
function relativesOf(
  { ace, access }: Call,
  addresses: Address[],
): Promise<(Address & { run: RunDetails | undefined })[]> {
  return Promise.all(
    addresses
      .filter(({ scope }) => isWithin(scope, access.scope))
      .map(async ({ name, scope, runId }) => {
        return { name, scope, runId, run: name === ace.name ? await ace.runs.get(runId, { scope }) : undefined };
      }),
  );
}

export const runActions: Actions<typeof runRoutes> = {
  async getRun(call) {
    const run = await runOf(call);
    const [[parent], children] = await Promise.all([
      relativesOf(call, run.parent ? [run.parent] : []),
      relativesOf(call, run.children ?? []),
    ]);
    return { ...run, parent, children };
  },

  async listRunLessons(call, query) {
    const asked = { ...query, within: call.access.scope, limit: query.limit + 1 };
    const lessons = await lessonsOfRun(call.ace, await runOf(call), asked);
    return {
      lessons: lessons.slice(0, query.limit),
      next: lessons.length > query.limit ? query.offset + query.limit : undefined,
    };
  },

  retryRun: ({ ace, scope, id }) => ace.runs.retry(id, { scope }).then(nothing),
};
