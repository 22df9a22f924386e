import { estimateTry, evidenceOfBullet, evidenceOfProposal, ownLessonsOf } from '@ace/core/inspect';
import type { evidenceRoutes } from '../../api/routes/evidence.ts';
import type { Actions } from './action.ts';

export const evidenceActions: Actions<typeof evidenceRoutes> = {
  getBulletEvidence: ({ ace, access, scope, id }) => evidenceOfBullet(ace, scope, id, { within: access.scope }),

  getProposalEvidence: ({ ace, scope, id }) => evidenceOfProposal(ace, scope, id),

  estimateTry: ({ ace, scope }, { change, runs }) => estimateTry(ace, scope, change, { runs }),

  async tryChange({ playbook, lines }, { change, runs }) {
    const report = await playbook.try(change, {
      runs,
      signal: lines?.signal,
      onProgress: (progress) => lines?.send({ type: 'progress', ...progress }),
    });
    return { type: 'report', ...report };
  },

  listOwnLessons: ({ ace, scope }, query) => ownLessonsOf(ace, scope, query),
};
