import { learningModeOf } from '@ace/core/inspect';
import type { accessRoutes } from '../../api/routes/access.ts';
import type { Actions } from './action.ts';

export const accessActions: Actions<typeof accessRoutes> = {
  getAccess: async ({ ace, access }) => ({ ...access, name: ace.name, learning: learningModeOf(ace) }),

  getOpenApi: async ({ openApi }) => openApi(),
};
