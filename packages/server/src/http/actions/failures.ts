import type { failuresRoutes } from '../../api/routes/failures.ts';
import type { Actions } from './action.ts';
import { nextOffset } from './run-lists.ts';

export const failuresActions: Actions<typeof failuresRoutes> = {
  async listFailures({ ace, scope }, query) {
    const failures = await ace.runs.failures({ ...query, scope, limit: query.limit + 1 });
    return { failures: failures.slice(0, query.limit), next: nextOffset(failures, query) };
  },
};
