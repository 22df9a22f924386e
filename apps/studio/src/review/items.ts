import { apply, write } from '../api/client.ts';
import type { Bullet, Conflict, Proposal } from '../api/types.ts';
import { linesOf } from '../bullet/details.ts';

type FieldOf = (name: string) => string;

export type Item = { key: string; title: string; text: string } & ({ proposal: Proposal } | { conflict: Conflict });

export interface Decision {
  shortcut: string;
  title: string;
  done: string;
  isPrimary?: boolean;
  /** What the user edits first. Without `metadata`, only the text. */
  draft?: { content: string; metadata?: Bullet['metadata'] };
  /** `field` gives the edited draft. */
  send(field: FieldOf): Promise<unknown>;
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
  title: proposal.isServed ? 'A user’s own lesson' : titles[proposal.operation.type],
  text: proposal.operation.content ?? proposal.replaces[0]?.content ?? '',
  proposal,
});

export const conflictItem = (conflict: Conflict): Item => ({
  key: JSON.stringify([conflict.scope, conflict.older.id, conflict.newer.id]),
  title: 'Two lessons may disagree',
  text: conflict.newer.content,
  conflict,
});

export const subjectOf = (item: Item): Proposal | Conflict => ('proposal' in item ? item.proposal : item.conflict);

/** A proposed lesson has its details beside its text, and they too reach agents once it is approved. */
export const metadataOf = ({ operation }: Proposal): Bullet['metadata'] => ({ ...operation.metadata, ...operation });

function approveEdited({ id, scope, operation, seen }: Proposal, field: FieldOf): Promise<unknown> {
  const details = {
    errorPattern: field('errorPattern') || undefined,
    correctApproach: field('correctApproach') || undefined,
    contexts: field('contexts') ? linesOf(field('contexts')) : undefined,
  };
  const edit = { seen, content: field('content'), ...(operation.type === 'add' && { details }) };
  return write('approveProposal', { scope, id }, edit);
}

type Words = Record<'approve' | 'edit' | 'reject', Pick<Decision, 'title' | 'done'>>;

const waitingWords: Words = {
  approve: { title: 'Approve', done: 'Approved.' },
  edit: { title: 'Edit and approve', done: 'Approved with your edits.' },
  reject: { title: 'Reject', done: 'Rejected.' },
};
const rejectedWords: Words = {
  ...waitingWords,
  approve: { title: 'Approve after all', done: 'Approved.' },
  edit: { ...waitingWords.edit, title: 'Edit and approve after all' },
};
const ownWords: Words = {
  approve: { title: 'Share', done: 'Shared.' },
  edit: { title: 'Reword and share', done: 'Shared in your words.' },
  reject: { title: 'Refuse', done: 'Refused.' },
};

function proposalDecisions(proposal: Proposal): Decision[] {
  const { id, scope, status, operation, isServed, seen } = proposal;
  const { type, content } = operation;
  const approve = (): Promise<unknown> => write('approveProposal', { scope, id }, { seen });
  const reject = (): Promise<unknown> => write('rejectProposal', { scope, id }, { seen });
  if (status === 'stale') return [{ shortcut: 'r', title: 'Dismiss', done: 'Dismissed.', send: reject }];
  const words = status === 'rejected' ? rejectedWords : isServed ? ownWords : waitingWords;
  const decisions: Decision[] = [{ shortcut: 'a', ...words.approve, isPrimary: true, send: approve }];
  if (content !== undefined)
    decisions.push({
      shortcut: 'e',
      ...words.edit,
      draft: { content, ...(type === 'add' && { metadata: metadataOf(proposal) }) },
      send: (field) => approveEdited(proposal, field),
    });
  if (status === 'waiting') decisions.push({ shortcut: 'r', ...words.reject, send: reject });
  return decisions;
}

function conflictDecisions({ older, newer, scope, seen }: Conflict): Decision[] {
  const ids = [older.id, newer.id];
  const keepOnly = (kept: string, id: string) => (): Promise<unknown> =>
    apply(scope, { type: 'retire', id, supersededBy: kept }, seen);
  const decisions: Decision[] = [
    { shortcut: 'o', title: 'Keep the older', done: 'The newer one is retired.', send: keepOnly(older.id, newer.id) },
    { shortcut: 'n', title: 'Keep the newer', done: 'The older one is retired.', send: keepOnly(newer.id, older.id) },
    { shortcut: 'b', title: 'Keep both', done: 'Both stay.', send: () => apply(scope, { type: 'keep', ids }, seen) },
    {
      shortcut: 'e',
      title: 'Combine',
      done: 'Combined.',
      draft: { content: newer.content },
      send: (field) => apply(scope, { type: 'combine', ids, content: field('content') }, seen),
    },
  ];
  // An inherited bullet cannot be rewritten from here.
  return decisions.filter(({ draft }) => draft === undefined || older.scope.length === scope.length);
}

export const decisionsFor = (item: Item): Decision[] =>
  'proposal' in item ? proposalDecisions(item.proposal) : conflictDecisions(item.conflict);
