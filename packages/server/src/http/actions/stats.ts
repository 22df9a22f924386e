import { policyOf, surveyOf } from '@ace/core/inspect';
import type { statsRoutes } from '../../api/routes/stats.ts';
import type { Actions } from './action.ts';

const withNext = <Page extends { total: number }>(page: Page, end: number): Page & { next: number | undefined } => ({
  ...page,
  next: end < page.total ? end : undefined,
});

export const statsActions: Actions<typeof statsRoutes> = {
  getStats: ({ ace, scope }, { days }) => ace.stats({ scope, days }),

  getToday: async ({ ace, scope }) => (await surveyOf(ace)).today(scope),

  listScopes: async ({ ace, scope }, query) =>
    withNext(await (await surveyOf(ace)).scopes(scope, query), query.offset + query.limit),

  listTenants: async ({ ace, scope }, query) =>
    withNext(await (await surveyOf(ace)).tenants(scope, query), query.offset + query.limit),

  async getElsewhere({ ace, access, scope }) {
    const survey = await surveyOf(ace);
    // A root key alone is not enough: the names may be those of other customers.
    const hasStore = access.wholeStore && access.scope.length === 0;
    return { ...(await survey.elsewhere(scope)), otherNames: hasStore ? await survey.otherNames() : [] };
  },

  async getPolicy({ ace, access }) {
    const { inForce, stored } = await policyOf(ace);
    const hidden = access.scope.length > 0 && { dailyTokenBudget: undefined };
    return { inForce: { ...inForce, ...hidden }, stored: { ...stored, ...hidden } };
  },
};
