import type { runListsRoutes } from '../../api/routes/run-lists.ts';
import type { Actions } from './action.ts';

/** Of a list that was asked for one more than `limit`. */
export function nextOffset(found: unknown[], { offset, limit }: { offset: number; limit: number }): number | undefined {
  return found.length > limit && offset + limit <= 10_000 ? offset + limit : undefined;
}

export const runListsActions: Actions<typeof runListsRoutes> = {
  async listRuns({ ace, scope }, query) {
    const runs = await ace.runs.list({ ...query, scope, limit: query.limit + 1 });
    return { runs: runs.slice(0, query.limit), next: nextOffset(runs, query) };
  },

  async listFeedback({ ace, scope }, query) {
    const feedback = await ace.listFeedback({ ...query, scope, limit: query.limit + 1 });
    return { feedback: feedback.slice(0, query.limit), next: nextOffset(feedback, query) };
  },
};
