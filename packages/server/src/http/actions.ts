import type { routes } from '../api/routes.ts';
import { accessActions } from './actions/access.ts';
import type { Actions } from './actions/action.ts';
import { agentActions } from './actions/agent.ts';
import { decisionsActions } from './actions/decisions.ts';
import { evidenceActions } from './actions/evidence.ts';
import { failuresActions } from './actions/failures.ts';
import { forgetActions } from './actions/forget.ts';
import { playbookActions } from './actions/playbook.ts';
import { runActions } from './actions/run.ts';
import { runListsActions } from './actions/run-lists.ts';
import { statsActions } from './actions/stats.ts';

export const actions: Actions<typeof routes> = {
  ...accessActions,
  ...playbookActions,
  ...agentActions,
  ...decisionsActions,
  ...evidenceActions,
  ...runListsActions,
  ...runActions,
  ...failuresActions,
  ...statsActions,
  ...forgetActions,
};
