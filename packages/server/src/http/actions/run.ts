import { Refusal } from '../../agent/failures.ts';
import type { runRoutes } from '../../api/routes/run.ts';
import { type Actions, nothing } from './action.ts';

export const runActions: Actions<typeof runRoutes> = {
  async getRun({ ace, scope, id }) {
    const run = await ace.runs.get(id, { scope });
    if (!run) throw new Refusal('not-found', 'This scope has no run with that id.');
    return run;
  },

  retryRun: ({ ace, scope, id }) => ace.runs.retry(id, { scope }).then(nothing),
};
