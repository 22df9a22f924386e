import type { Playbook } from '@ace/core';
import { diffRevisions } from '@ace/core/inspect';
import type { decisionsRoutes } from '../../api/routes/decisions.ts';
import { type Actions, nothing } from './action.ts';
import { shown } from './shown.ts';

export const decisionsActions: Actions<typeof decisionsRoutes> = {
  // JSON holds no `undefined`, which is all that the two types differ by.
  applyDelta: ({ playbook, by }, { operations, seen }) =>
    playbook.apply(operations as Parameters<Playbook['apply']>[0], { seen, by }),

  async listProposals({ playbook }, { offset, limit, ...query }) {
    const proposals = await playbook.proposals(query);
    return { proposals: proposals.slice(offset, limit && offset + limit), total: proposals.length };
  },

  approveProposal: ({ playbook, id, by }, edit) => playbook.approve(id, { ...edit, by }),

  rejectProposal: ({ playbook, id, by }, { seen }) => playbook.reject(id, { seen, by }).then(nothing),

  async listConflicts({ access, playbook }, query) {
    const pairs = await playbook.conflicts(query);
    return {
      conflicts: pairs.map(({ older, newer, ...rest }) => ({
        ...rest,
        older: shown(access, older),
        newer: shown(access, newer),
      })),
    };
  },

  async listHistory({ playbook }, { before = Number.POSITIVE_INFINITY, limit }) {
    const newest = Math.min(before - 1, (await playbook.get()).revision);
    if (newest < 1) return { revisions: [] };
    const after = Math.max(0, newest - limit);
    const revisions = await playbook.history({ after, limit: newest - after });
    return { revisions: revisions.reverse(), next: after > 0 ? after + 1 : undefined };
  },

  getDiff: ({ playbook }, range) => diffRevisions(playbook, range),

  rollback: ({ playbook, by }, { revision, expectedRevision, seen = expectedRevision }) =>
    playbook.rollback(revision, { seen, by }),

  undoRevision: ({ playbook, by }, { revision }) => playbook.undo(revision, { by }),
};
