import * as z from 'zod/mini';
import type { Playbook } from '../ace-playbook.ts';
import { userKeyOf } from '../digest.ts';
import { AceError } from '../errors.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { pacer } from '../pacer.ts';
import type { Chain } from '../playbook/chain.ts';
import type { Draft } from '../playbook/draft.ts';
import { merge } from '../playbook/merge.ts';
import { contentSchema, detailFields, sectionSchema } from '../playbook/operation-schema.ts';
import { isWithin, nameSchema, scopeKey } from '../playbook/scope.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Entry, LessonDetails, Operation, Proposal, ProposalRecord, Scope } from '../playbook/types.ts';
import { contentOf, isStale, leadingOf, toProposal, withTeachings, wordingOf } from '../review/proposal-record.ts';
import type { Filed, Proposals } from '../review/proposals.ts';
import type { Review } from '../review/review.ts';
import { keepWordings } from '../review/teaching.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import { validate } from '../validate.ts';
import { bySchema, checkProposalSeen, proposalSeenSchema, whyGone } from './check-seen.ts';
import type { PlaybookWriter } from './playbook-writer.ts';
import { nothingMerged } from './playbook-writer.ts';

const flag = z.optional(z.boolean());
const querySchema = z.strictObject({
  id: z.optional(nameSchema),
  includeBelow: flag,
  includeRejected: flag,
  isServed: flag,
  userId: z.optional(nameSchema),
});
const { errorPattern, correctApproach, contexts } = detailFields;
const decisionSchema = z.strictObject({ seen: z.optional(proposalSeenSchema), by: bySchema });
const editSchema = z.extend(decisionSchema, {
  content: z.optional(contentSchema),
  section: z.optional(sectionSchema),
  details: z.optional(z.strictObject({ errorPattern, correctApproach, contexts })),
});

function withEdit(operation: Operation, { content, section, details }: z.output<typeof editSchema>): Operation {
  const lacking = (part: string): AceError => new AceError('invalid-input', `This proposal has no ${part} to edit.`);
  if (content && contentOf(operation) === undefined) throw lacking('text');
  if (section && operation.type !== 'add' && operation.type !== 'update') throw lacking('section');
  const edited = { ...operation, ...(content && { content }), ...(section && { section }) };
  if (!details) return edited;
  if (edited.type !== 'add') throw lacking('details');
  // Training keeps a lesson's contexts in its metadata.
  return {
    ...withoutDetails(edited),
    ...(edited.metadata && { metadata: withoutDetails(edited.metadata) }),
    ...details,
  };
}

function withoutDetails<Holder extends { [Name in keyof LessonDetails]?: unknown }>(holder: Holder): Holder {
  const { errorPattern, correctApproach, contexts, ...rest } = holder;
  return rest as Holder;
}

interface Parts {
  cache: PlaybookCache;
  writer: PlaybookWriter;
  proposals: Proposals;
  playbooks: Playbooks;
  lifecycle: Lifecycle;
}

export function proposalsApi(parts: Parts, scope: Scope): Pick<Playbook, 'proposals' | 'approve' | 'reject'> {
  const { cache, writer, proposals, lifecycle } = parts;

  async function* ownLessons(at: Scope | undefined, userKey: string | undefined): AsyncGenerator<Filed[]> {
    if (userKey === undefined) return yield* proposals.served(at);
    for (const own of await proposals.ownOf(userKey, at))
      yield [await proposals.find(own.scope, own.id)].filter((each) => !!each);
  }

  async function lookUp(draft: Draft, review: Review, id: string, seen: string | undefined): Promise<ProposalRecord> {
    const record = (await review.open([String(id)])).get(id);
    if (record) return record;
    if (seen !== undefined) throw await whyGone(parts.playbooks, draft, id);
    throw new AceError('not-found', 'This scope has no proposal with that id. It may have been approved already.');
  }

  return {
    async proposals(options = {}) {
      const { id, includeBelow, includeRejected, isServed, userId } = validate(querySchema, options, 'The query');
      const [at, userKey] = [includeBelow ? undefined : scope, userId && userKeyOf(userId)];
      const chains = new Map<string, Chain>();
      const listed: Proposal[] = [];
      const pause = pacer();
      async function list(page: Filed[]): Promise<void> {
        for (const { record } of page) {
          if (!isWithin(record.scope, scope) || (record.status === 'rejected' && !includeRejected)) continue;
          const theirs = record.teachings.filter((teaching) => teaching.userKey === userKey);
          if (userKey && theirs.length === 0) continue;
          const chain = chains.get(scopeKey(record.scope)) ?? (await cache.fresh(record.scope));
          chains.set(scopeKey(record.scope), chain);
          const { operation, runIds } = userKey ? withTeachings(record, theirs) : record;
          listed.push(toProposal(chain, { ...record, operation, runIds }, !!userKey));
          await pause();
        }
      }
      if (id !== undefined) {
        await list([await proposals.find(scope, id)].filter((each) => !!each));
        return listed.filter((each) => each.isServed === (isServed ?? each.isServed));
      }
      if (isServed !== true) await list(await proposals.queued(at));
      if (isServed !== false) for await (const page of ownLessons(at, userKey)) await list(page);
      return listed.sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
    },

    async approve(id, edit = {}) {
      lifecycle.assertWritable();
      const { seen, by, ...changes } = validate(editSchema, edit, 'The edit');
      const { revision, applied, rejected } = await writer.write(scope, {
        source: 'learned',
        by,
        firstNumber: await writer.reserveNumbers(1),
        async edit(draft, review) {
          const record = await lookUp(draft, review, id, seen);
          if (record.status === 'rejected' && seen === undefined) {
            throw new AceError(
              'stale-proposal',
              'This proposal has been rejected. To approve it anyway, list it with `includeRejected` and pass its `seen`.',
            );
          }
          const shown =
            seen === undefined
              ? { ...leadingOf(record.teachings), operation: record.operation }
              : checkProposalSeen(draft, record, seen);
          const operation = withEdit(shown.operation, changes);
          const refuse = (why: string): never => {
            throw new AceError(
              'stale-proposal',
              `The proposal no longer applies: ${why}. Reject it, or edit the playbook.`,
            );
          };
          if (isStale(draft, record)) refuse('a lesson that it would change has changed since');
          const [proposed, content] = [contentOf(shown.operation), contentOf(operation)];
          const runIds = proposed === undefined ? record.runIds : shown.runIds;
          const trial = content !== undefined && content === proposed ? shown.trial : undefined;
          const result = merge(draft, {
            operations: [{ operation, runIds, confirmedBy: record.runIds, proposalId: id, trial }],
          });
          if (result.rejected[0]) refuse(result.rejected[0].reason);
          const isReworded = fingerprintOf(content ?? '') !== fingerprintOf(proposed ?? '');
          if (content && !isReworded) keepWordings(draft, record, content);
          for (const change of draft.changes.filter(({ type }) => type !== 'keep')) {
            change.approved = isReworded ? 'reworded' : 'as-proposed';
            draft.put({
              ...(draft.local(change.after.id) as Entry),
              byPerson: true,
              isTyped: isReworded || undefined,
              editedIn: draft.baseRevision + 1,
            });
          }
          draft.context.runIds = record.runIds;
          draft.context.approval = wordingOf(operation) === wordingOf(shown.operation) ? 'as-proposed' : 'edited';
          (await review.open()).remove(id);
          return result;
        },
      });
      return { revision, applied, rejected };
    },

    async reject(id, decision = {}) {
      lifecycle.assertWritable();
      const { seen, by } = validate(decisionSchema, decision, 'The decision');
      await writer.write(scope, {
        source: 'written',
        refine: 'none',
        by,
        async edit(draft, review) {
          const record = await lookUp(draft, review, id, seen);
          if (seen !== undefined) checkProposalSeen(draft, record, seen);
          const queue = await review.open();
          // A stale proposal is dismissed, which says nothing against its lesson.
          if (isStale(draft, record)) queue.remove(id);
          else queue.reject(record);
          return nothingMerged();
        },
      });
    },
  };
}
