import type { Playbook } from '@ace/core';
import { diffRevisions } from '@ace/core/inspect';
import { Refusal } from '../../agent/failures.ts';
import type { decisionsRoutes } from '../../api/routes/decisions.ts';
import { type Actions, nothing } from './action.ts';
import { shown } from './shown.ts';

export const decisionsActions: Actions<typeof decisionsRoutes> = {
  // JSON holds no `undefined`, which is all that the two types differ by.
  applyDelta: ({ playbook }, { operations }) => playbook.apply(operations as Parameters<Playbook['apply']>[0]),

  async listProposals({ playbook }, { offset, limit, ...query }) {
    const proposals = await playbook.proposals(query);
    return { proposals: proposals.slice(offset, limit && offset + limit), total: proposals.length };
  },

  approveProposal: ({ playbook, id }, edit) => playbook.approve(id, edit),

  rejectProposal: ({ playbook, id }) => playbook.reject(id).then(nothing),

  async listConflicts({ access, playbook }) {
    const pairs = await playbook.conflicts();
    return {
      conflicts: pairs.map(({ older, newer }) => ({ older: shown(access, older), newer: shown(access, newer) })),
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

  async rollback({ playbook }, { revision, expectedRevision }) {
    const { revision: latest } = await playbook.get();
    if (expectedRevision !== undefined && expectedRevision !== latest) {
      throw new Refusal(
        'stale-revision',
        `The playbook is at revision ${latest}, not ${expectedRevision}, so nothing was rolled back.`,
      );
    }
    return playbook.rollback(revision);
  },
};
