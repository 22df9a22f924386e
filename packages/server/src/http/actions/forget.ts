import type { forgetRoutes } from '../../api/routes/forget.ts';
import { isWithin } from '../keys.ts';
import type { Actions } from './action.ts';

export const forgetActions: Actions<typeof forgetRoutes> = {
  async forget({ ace, access, scope }, { runId, userId }) {
    const subject = runId === undefined ? (userId === undefined ? {} : { userId }) : { runId };
    const report = await ace.forget({ ...subject, scope });
    return { ...report, changes: report.changes.filter((change) => isWithin(change.scope, access.scope)) };
  },
};
