import { apply, write } from '../api/client.ts';
import type { Conflict, Proposal, Scope } from '../api/types.ts';

export type Item = { key: string; title: string; text: string } & (
  | { proposal: Proposal }
  | { conflict: Conflict; scope: Scope }
);

export interface Decision {
  shortcut: string;
  title: string;
  done: string;
  isPrimary?: boolean;
  /** The text that the user edits first. */
  draft?: string;
  send(content?: string): Promise<unknown>;
}

const titles: Record<Proposal['operation']['type'], string> = {
  add: 'Add a lesson',
  update: 'Change a lesson',
  combine: 'Combine lessons',
  retire: 'Retire a lesson',
  restore: 'Restore a lesson',
  keep: 'Keep two similar lessons',
  vote: 'Vote on a lesson',
};

export const proposalItem = (proposal: Proposal): Item => ({
  key: JSON.stringify([proposal.scope, proposal.id]),
  title: titles[proposal.operation.type],
  text: proposal.operation.content ?? proposal.replaces[0]?.content ?? '',
  proposal,
});

export const conflictItem = (conflict: Conflict, scope: Scope): Item => ({
  // With the texts in it, a pair that is reworded is a new item, and nobody decides on words that they have not seen.
  key: JSON.stringify([conflict.older, conflict.newer].map(({ id, content }) => [id, content])),
  title: 'Two lessons may disagree',
  text: conflict.newer.content,
  conflict,
  scope,
});

function proposalDecisions({ id, scope, status, operation: { content } }: Proposal): Decision[] {
  const approve = (edited?: string): Promise<unknown> => write('approveProposal', { scope, id }, { content: edited });
  const reject = (): Promise<unknown> => write('rejectProposal', { scope, id }, {});
  if (status === 'stale') return [{ shortcut: 'r', title: 'Dismiss', done: 'Dismissed.', send: reject }];
  const decisions: Decision[] = [
    { shortcut: 'a', title: 'Approve', done: 'Approved.', isPrimary: true, send: approve },
  ];
  if (content !== undefined)
    decisions.push({
      shortcut: 'e',
      title: 'Edit and approve',
      done: 'Approved with your edits.',
      draft: content,
      send: approve,
    });
  if (status === 'waiting') decisions.push({ shortcut: 'r', title: 'Reject', done: 'Rejected.', send: reject });
  return decisions;
}

function conflictDecisions({ older, newer }: Conflict, scope: Scope): Decision[] {
  const ids = [older.id, newer.id];
  const keepOnly = (kept: string, id: string) => (): Promise<unknown> =>
    apply(scope, { type: 'retire', id, supersededBy: kept });
  const decisions: Decision[] = [
    { shortcut: 'o', title: 'Keep the older', done: 'The newer one is retired.', send: keepOnly(older.id, newer.id) },
    { shortcut: 'n', title: 'Keep the newer', done: 'The older one is retired.', send: keepOnly(newer.id, older.id) },
    { shortcut: 'b', title: 'Keep both', done: 'Both stay.', send: () => apply(scope, { type: 'keep', ids }) },
    {
      shortcut: 'e',
      title: 'Combine',
      done: 'Combined.',
      draft: newer.content,
      send: (content = '') => apply(scope, { type: 'combine', ids, content }),
    },
  ];
  // An inherited bullet cannot be rewritten from here.
  return decisions.filter(({ draft }) => draft === undefined || older.scope.length === scope.length);
}

export const decisionsFor = (item: Item): Decision[] =>
  'proposal' in item ? proposalDecisions(item.proposal) : conflictDecisions(item.conflict, item.scope);
