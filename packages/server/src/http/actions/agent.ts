import { Refusal } from '../../agent/failures.ts';
import type { agentRoutes } from '../../api/routes/agent.ts';
import type { Access } from '../keys.ts';
import { type Actions, nothing } from './action.ts';

/** An end user could otherwise rewrite or withdraw a metric's score. */
function underOwnSource<Named extends { source?: string | undefined }>({ role, userId }: Access, named: Named): Named {
  if (role === 'admin' || userId === undefined || (named.source ?? 'user') === 'user') return named;
  throw new Refusal('forbidden', 'A key that is tied to a user gives feedback only under the source "user".');
}

export const agentActions: Actions<typeof agentRoutes> = {
  startRun: ({ agent }, start) => agent.startRun(start),

  endRun: async ({ agent, id }, end) => ({ outcome: await agent.endRun(id, end) }),

  giveFeedback: ({ access, agent, id }, feedback) => agent.giveFeedback(id, underOwnSource(access, feedback)),

  withdrawFeedback: ({ access, agent, id }, named) => agent.withdrawFeedback(id, underOwnSource(access, named)),

  vote: ({ agent }, vote) => agent.vote(vote).then(nothing),

  proposeLesson: ({ agent }, lesson) => agent.propose(lesson),
};
