import type { Ace } from '../ace.ts';
import { AceError } from '../errors.ts';
import { inspect } from '../internals.ts';
import { isWithin, parseScope } from '../playbook/scope.ts';
import { fingerprintOf, trimText } from '../playbook/text.ts';
import type { Evidence, Measure, Scope } from '../playbook/types.ts';
import { leadingOf } from '../review/proposal-record.ts';
import type { RunRecord, TrialRecord } from '../runs/types.ts';
import { textOf } from '../trials/candidates.ts';
import { type Effect, effectOf, measureOf } from '../trials/effect.ts';
import type { TryChange, TryEstimate, TryOptions } from '../trials/try-types.ts';

/** `input` is absent once the run has expired. */
interface RunLink {
  id: string;
  input?: string | undefined;
}

interface TrialStory {
  /** Where its runs are. */
  scope: Scope;
  verdict: Evidence['verdict'];
  fixed: RunLink[];
  kept: RunLink[];
  broken: RunLink[];
  unnamed: Evidence['unnamed'];
  /** What its own run holds, with the wordings that failed on it. Absent once that run is gone or learned from anew. */
  record?: (TrialRecord & { run: RunLink; lost: TrialRecord[] }) | undefined;
}

export interface LessonEvidence {
  effect?: Effect | undefined;
  trial?: TrialStory | undefined;
  /** The latest try of its removal, told as what the lesson does. */
  removal?:
    | (Pick<Measure, 'interval' | 'createdAt'> & { scope: Scope; fixed: RunLink[]; broken: RunLink[] })
    | undefined;
}

const maxInputLength = 200;

const linkOf = (id: string, { input }: Pick<RunRecord, 'input'> = {}): RunLink => ({
  id,
  input: input && trimText(input, maxInputLength),
});

const linksOf = (ace: Ace, scope: Scope, ids: string[]): Promise<RunLink[]> =>
  Promise.all(ids.map(async (id) => linkOf(id, await inspect(ace).runs.read(scope, id))));

/** A run's copy of a wording has an ellipsis for each name or number that came from another run. */
const isRecordOf = (text: string, { content }: TrialRecord): boolean =>
  content.includes('…')
    ? content.split('…').every((part) => text.includes(part.trim()))
    : fingerprintOf(content) === fingerprintOf(text);

async function recordOf(ace: Ace, scope: Scope, text: string, runIds: string[]): Promise<TrialStory['record']> {
  for (const id of new Set(runIds)) {
    const run = await inspect(ace).runs.read(scope, id);
    const record = run?.trials?.findLast((each) => isRecordOf(text, each));
    if (!record) continue;
    const lost = run?.trials?.filter((each) => each !== record && each.verdict === 'failed') ?? [];
    return structuredClone({ ...record, run: linkOf(id, run), lost });
  }
  return undefined;
}

async function storyOfTrial(
  ace: Ace,
  scope: Scope,
  trial: Evidence,
  text: string,
  runIds: string[],
): Promise<TrialStory> {
  const [fixed, kept, broken, record] = await Promise.all([
    linksOf(ace, scope, trial.fixed),
    linksOf(ace, scope, trial.kept),
    linksOf(ace, scope, trial.broken),
    recordOf(ace, scope, text, [...trial.fixed, ...runIds]),
  ]);
  return {
    scope: [...scope],
    verdict: trial.verdict,
    fixed,
    kept,
    broken,
    unnamed: structuredClone(trial.unnamed),
    record,
  };
}

/** What is known of the lesson's present text. Of the scopes above `within`, it gives only the counts. */
export async function evidenceOfBullet(
  ace: Ace,
  scope: Scope,
  id: string,
  { within = [] }: { within?: Scope } = {},
): Promise<LessonEvidence> {
  const chain = await inspect(ace).cache.fresh(parseScope(scope));
  const entry = chain.find(id);
  const isOpen = !!entry && isWithin(entry.scope, within);
  if (!entry || !(isOpen || entry.status === 'active')) {
    throw new AceError('not-found', `No lesson has the id ${id}, in this scope or above it.`);
  }
  const evidence: LessonEvidence = { effect: effectOf(chain, entry) };
  if (isOpen && entry.trial) {
    evidence.trial = await storyOfTrial(ace, entry.scope, entry.trial, entry.content, entry.backers ?? entry.sources);
  }
  const measured = measureOf(chain, entry);
  if (!measured || !isWithin(measured.scope, within)) return evidence;
  const { interval, createdAt, fixedIds, brokenIds } = measured.measure;
  const [fixed, broken] = await Promise.all([
    linksOf(ace, measured.scope, fixedIds),
    linksOf(ace, measured.scope, brokenIds),
  ]);
  return { ...evidence, removal: { scope: [...measured.scope], interval: [...interval], createdAt, fixed, broken } };
}

/** The trial of the wording that approval would put into use. */
export async function evidenceOfProposal(ace: Ace, scope: Scope, id: string): Promise<LessonEvidence> {
  const { record } = (await inspect(ace).proposals.find(parseScope(scope), id)) ?? {};
  if (!record) throw new AceError('not-found', 'This scope has no proposal with that id. It may have been approved.');
  const { trial, operation, runIds } = leadingOf(record.teachings);
  return { trial: trial && (await storyOfTrial(ace, record.scope, trial, textOf(operation), runIds)) };
}

/** About what `playbook.try` would cost. It refuses just what that refuses, and calls no model. */
export function estimateTry(ace: Ace, scope: Scope, change: TryChange, options: TryOptions): Promise<TryEstimate> {
  return inspect(ace).estimateTry(parseScope(scope), change, options);
}
