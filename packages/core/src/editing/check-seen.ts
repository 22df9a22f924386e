import * as z from 'zod/mini';
import { AceError } from '../errors.ts';
import type { Draft } from '../playbook/draft.ts';
import { nameSchema } from '../playbook/scope.ts';
import { changesBetween, lessonsIn } from '../playbook/seen.ts';
import type { ProposalRecord, Revision, Teaching } from '../playbook/types.ts';
import { isStale, leadingOf, readSeen, wordingOf } from '../review/proposal-record.ts';
import type { Playbooks } from '../store/playbooks.ts';

// These run inside a write's `edit`, so they judge the very state that its commit compares and sets.

export const bySchema = z.optional(nameSchema);
const seenBy = (read: (seen: string) => unknown, subject: string): z.ZodMiniString<string> =>
  z.string().check(z.refine((seen) => seen.length <= 600 && !!read(seen), `must be the \`seen\` of ${subject}`));
export const lessonSeenSchema = seenBy((seen) => lessonsIn(seen).length, 'a lesson or a conflict');
export const proposalSeenSchema = seenBy(readSeen, 'a proposal');

/** How far back an approval is looked for. */
const maxRevisions = 200;

const byWhom = (by: string | undefined): string => (by === undefined ? '' : ` by ${by}`);

export const nameOf = ({ revision, by }: Revision): string => `revision ${revision}${byWhom(by)}`;

async function revisionOf(playbooks: Playbooks, draft: Draft, number: number): Promise<Revision | undefined> {
  return number > 0 ? (await playbooks.history(draft.scope, { after: number - 1, limit: 1 }))[0] : undefined;
}

/** Only the scope's own history is named, since the caller may have no right to that of the scopes above. */
export async function checkLessonsSeen(playbooks: Playbooks, draft: Draft, seen: string[]): Promise<void> {
  async function refuse(id: string, news: string): Promise<never> {
    const latest = await revisionOf(playbooks, draft, draft.local(id)?.changedIn ?? 0);
    const where = latest ? ` Its latest change is ${nameOf(latest)}.` : '';
    throw new AceError('stale-revision', `${news} after you saw it, so your change was not made.${where}`);
  }
  for (const lessons of seen.map(lessonsIn)) {
    for (const { id, seen: then } of lessons) {
      const entry = draft.find(id);
      const changes = entry ? changesBetween(then, draft.bullet(entry).seen) : ['erased'];
      if (changes.length > 0) await refuse(id, `The lesson ${id} was ${changes.join(' and ')}`);
    }
    const [older, newer] = lessons;
    if (older && newer && !draft.local(newer.id)?.conflictsWith.includes(older.id)) {
      await refuse(newer.id, 'This conflict was settled by keeping both lessons');
    }
  }
}

export async function checkRevisionSeen(playbooks: Playbooks, draft: Draft, seen: number): Promise<void> {
  if (seen === draft.baseRevision) return;
  const latest = await revisionOf(playbooks, draft, draft.baseRevision);
  throw new AceError(
    'stale-revision',
    `The playbook has changed since you saw revision ${seen}, so nothing was rolled back. It is now at ${latest ? nameOf(latest) : 'revision 0'}.`,
  );
}

const tooLate = (news: string): AceError =>
  new AceError('stale-proposal', `${news} after you saw it, so your decision was not applied.`);

/** An approved proposal leaves no record, but for the change that it made. */
export async function whyGone(playbooks: Playbooks, draft: Draft, id: string): Promise<AceError> {
  const recent = await playbooks.history(draft.scope, { after: Math.max(0, draft.baseRevision - maxRevisions) });
  const made = recent.findLast(({ changes }) => changes.some(({ proposalId }) => proposalId === id));
  if (!made) return tooLate('This proposal was dismissed, withdrawn or otherwise settled');
  if (!made.approval) return tooLate('Enough runs taught this proposal that it went live');
  return tooLate(`This proposal was approved${made.approval === 'edited' ? ' with edits' : ''}${byWhom(made.by)}`);
}

/** Gives the teaching whose words the caller saw. */
export function checkProposalSeen(draft: Draft, record: ProposalRecord, seen: string): Teaching {
  const then = readSeen(seen);
  if (record.status === 'rejected' && then?.status !== 'rejected') {
    throw tooLate(`This proposal was rejected${byWhom(record.rejectedBy)}`);
  }
  if (then?.status === 'waiting' && isStale(draft, record)) {
    throw tooLate('A lesson that this proposal would change was changed');
  }
  const leading = { ...leadingOf(record.teachings), operation: record.operation };
  const shown = (then?.isOneUsers ? record.teachings : [leading]).find(
    ({ operation }) => wordingOf(operation) === then?.wording,
  );
  if (!shown) throw tooLate('The wording of this proposal changed');
  return shown;
}
