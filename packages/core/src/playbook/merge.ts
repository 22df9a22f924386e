import { describeIssues, parse } from '../validate.ts';
import type { Draft } from './draft.ts';
import { nonAnswerIn } from './non-answers.ts';
import { operationSchema, strictOperationSchema } from './operation-schema.ts';
import { applyOperation, type Provenance, Refusal } from './operations.ts';
import type { Applied, Doubt, Evidence, Operation, Rejected } from './types.ts';

export interface Delta {
  operations: {
    /** Not yet validated. */
    operation: unknown;
    /** The runs that taught it. By default, all the revision's runs did. */
    runIds?: string[] | undefined;
    /** For a Reflector's vote: the text that it was cast on. */
    votedOn?: string | undefined;
    userKey?: string | undefined;
    proposalId?: string | undefined;
    confirmedBy?: string[] | undefined;
    repeats?: string[] | undefined;
    supersedes?: string[] | undefined;
    trial?: Evidence | undefined;
    doubt?: Doubt | undefined;
  }[];
  /** An operation with an unknown key is rejected. */
  isStrict?: boolean;
  /** Present when a Curator wrote the delta. */
  curator?: {
    readRevision: number;
    shownIds: ReadonlySet<string>;
    /** The conflicts that it was asked to settle. One of each pair must stay, so the collapse guard is not needed. */
    settling?: [string, string][];
  };
}

export interface MergeResult {
  applied: Applied[];
  rejected: Rejected[];
}

/** Gives what to apply for a learned operation, or nothing if it has to wait. It may throw a `Refusal`. */
export type Gate = (
  operation: Operation,
  provenance: Provenance,
) => { operation: Operation; provenance: Provenance } | undefined;

export function targetsOf(operation: Operation): string[] {
  if ('ids' in operation) return operation.ids;
  return operation.type === 'add' || operation.type === 'vote' ? [] : [operation.id];
}

/** How many active bullets the operation would retire, or cut to under half their length. */
function lossOf(draft: Draft, operation: Operation): number {
  const lengths = targetsOf(operation).flatMap((id) => (draft.isActive(id) && draft.find(id)?.content.length) || []);
  if (operation.type === 'retire') return lengths.length;
  if (operation.type !== 'update' && operation.type !== 'combine') return 0;
  const shrinks = operation.content !== undefined && operation.content.length * 2 < Math.max(...lengths);
  return Math.max(0, lengths.length - 1) + (shrinks ? 1 : 0);
}

/** The collapse guard. A delta may lose a tenth of the playbook; two bullets of a small one, but not most of it. */
function collapseIn(draft: Draft, operations: Operation[]): { reason: string; refused: Set<Operation> } | undefined {
  const losses = operations.map((operation) => lossOf(draft, operation));
  const loss = losses.reduce((sum, each) => sum + each, 0);
  if (loss <= 1) return undefined;
  const size = draft.visible().length;
  const allowed = Math.min(Math.max(2, Math.ceil(size / 10)), Math.ceil(size / 2));
  if (loss <= allowed) return undefined;
  return {
    reason: `collapse guard: the delta would retire or shrink ${loss} of ${size} lessons, and ${allowed} is the most allowed`,
    refused: new Set(operations.filter((_, index) => losses[index])),
  };
}

function asSettlement(draft: Draft, operation: Operation, pairs: [string, string][]): Operation {
  const open = pairs.filter((pair) => pair.every((id) => draft.isActive(id)));
  if (operation.type === 'retire') {
    const rivals = open
      .filter((pair) => pair.includes(operation.id))
      .flat()
      .filter((id) => id !== operation.id);
    const supersededBy = rivals.find((id) => id === operation.supersededBy) ?? rivals[0];
    if (supersededBy) return { reason: 'the lesson has changed', ...operation, supersededBy };
  }
  if (operation.type === 'keep') return operation;
  if (
    operation.type === 'combine' &&
    operation.ids.length === 2 &&
    open.some((pair) => pair.every((id) => operation.ids.includes(id)))
  ) {
    return operation;
  }
  throw new Refusal('it settles no open conflict');
}

/** Notes on each change where it came from, which is what `forget` follows. */
function applyTraced(draft: Draft, operation: Operation, provenance: Provenance): Applied {
  const { runIds, proposalId, confirmedBy = [], trial } = provenance;
  const earlier = draft.changes.length;
  const id = applyOperation(draft, operation, provenance);
  if (['add', 'update', 'combine'].includes(operation.type)) draft.back(id, [...runIds, ...confirmedBy]);
  const entry = draft.local(id);
  if (trial && entry) draft.put({ ...entry, trial });
  for (const change of draft.changes.slice(earlier)) {
    Object.assign(change, runIds.length > 0 && { runIds: [...runIds] }, proposalId && { proposalId });
  }
  return { operation, id };
}

/** Applies a delta to the draft. It reads nothing but the two, and each operation stands or falls alone. */
export function merge(draft: Draft, { operations, curator, isStrict }: Delta, gate?: Gate): MergeResult {
  const schema = isStrict ? strictOperationSchema : operationSchema;
  const parsed = operations.map((item) => ({ ...item, result: parse(schema, item.operation) }));
  const valid = parsed.flatMap(({ result }) => result.data ?? []);
  const collapse = curator && !curator.settling ? collapseIn(draft, valid) : undefined;
  const applied: Applied[] = [];
  const rejected: Rejected[] = [];

  for (const { operation, runIds = draft.context.runIds, votedOn, result, ...origin } of parsed) {
    try {
      if (!result.success) throw new Refusal(describeIssues(result.error));
      const nonAnswer = draft.isLearned && 'content' in result.data && nonAnswerIn(result.data.content ?? '');
      if (nonAnswer) throw new Refusal(nonAnswer);
      if (collapse?.refused.has(result.data)) throw new Refusal(collapse.reason);
      if (votedOn !== undefined && result.data.type === 'vote' && draft.find(result.data.id)?.content !== votedOn) {
        throw new Refusal(`${result.data.id} was rewritten after the run that voted on it`);
      }
      // An id that the Curator never saw is a guess, even where it happens to exist.
      const guessed = targetsOf(result.data).find((id) => curator && !curator.shownIds.has(id) && draft.find(id));
      if (guessed) throw new Refusal(`${guessed} was not shown to the Curator`);
      const allowed = curator?.settling ? asSettlement(draft, result.data, curator.settling) : result.data;
      const provenance = { ...origin, runIds, readRevision: curator?.readRevision };
      const admitted = gate && allowed.type !== 'vote' ? gate(allowed, provenance) : { operation: allowed, provenance };
      if (admitted) applied.push(applyTraced(draft, admitted.operation, admitted.provenance));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      rejected.push(error.of(operation));
    }
  }
  return { applied, rejected };
}
