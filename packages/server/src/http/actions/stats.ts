import type { statsRoutes } from '../../api/routes/stats.ts';
import type { Actions } from './action.ts';

export const statsActions: Actions<typeof statsRoutes> = {
  getStats: ({ ace, scope }, { days }) => ace.stats({ scope, days }),
};
