import { digestOf } from '../digest.ts';
import { type Cause, causesOf } from '../failures/causes.ts';
import { Regrouping } from '../failures/regrouping.ts';
import type { Scope } from '../playbook/types.ts';
import { allFeedbackOf, withFeedback, withRetraction } from '../runs/merge-feedback.ts';
import { nextVersion, withLearning, withSignal, withStatus } from '../runs/record.ts';
import type { FeedbackRecord, RunRecord } from '../runs/types.ts';
import { hasToolError } from '../runs/whole-run.ts';
import type { Settings } from '../settings.ts';
import { scoreDocuments, withScoreCounted } from '../stats/scores.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import { type Documents, documentOf } from '../store/documents.ts';
import type { Receipt } from '../store/failure-kinds.ts';
import type { Runs } from '../store/runs.ts';
import { choose } from './choose.ts';
import type { ImportStatus } from './types.ts';

export interface IntakeParts {
  runs: Pick<Runs, 'read' | 'write'>;
  documents: Documents;
  settings: Settings;
}

export interface Taken {
  status: Extract<ImportStatus, 'known' | 'unscored' | 'skipped' | 'chosen'>;
  /** As it is stored, or would be if it had not expired. */
  run: RunRecord;
  causes: Cause[];
}

/** Background learning leaves a chosen run to its import for this long, and so finishes an import that was given up. */
const holdMs = 3_600_000;
const maxFeedback = 40;

const reasons = {
  covered: 'other imported runs failed in the same way, and a few of those were chosen to learn from',
  success: 'an imported success, which is kept to compare failures with and to try lessons on',
};

export const receiptKeyOf = ({ scope, id }: RunRecord): { scope: Scope; kind: 'receipt'; id: string } => ({
  scope,
  kind: 'receipt',
  id: digestOf(scope, id),
});

const hashOfFeedback = ({ source, trusted, score, comment, expected }: FeedbackRecord): string =>
  digestOf(source, !!trusted, score, comment, expected).slice(0, 8);

const isOwed = ({ learning: { status } }: RunRecord): boolean => status === 'pending' || status === 'failed';

/** Without a receipt, it came by another way. What its givers have said or withdrawn since then stands. */
function newsIn(
  { feedback }: RunRecord,
  stored: RunRecord | undefined,
  receipt: Receipt | undefined,
): FeedbackRecord[] {
  if (receipt) return feedback.filter((each) => !receipt.feedback.includes(hashOfFeedback(each)));
  const given = stored ? allFeedbackOf(stored) : [];
  return feedback.filter(
    ({ source, trusted }) => !given.some((each) => each.source === source && !each.trusted === !trusted),
  );
}

function withNews(
  given: RunRecord,
  stored: RunRecord | undefined,
  receipt: Receipt | undefined,
  passScore: number,
): RunRecord {
  if (stored?.input === undefined) {
    const { counted, groups, createdAt = given.createdAt } = receipt ?? {};
    // Release 0.1.0 stored early feedback as a run.
    const early = (stored?.feedback ?? []).reduce((run, each) => withFeedback(run, each, passScore), given);
    const run = withLearning({ ...early, createdAt, version: stored?.version ?? 0 }, { counted, groups, checks: [] });
    return run.learning.signals === 0 && hasToolError(run) ? withSignal(run) : run;
  }
  const merged = newsIn(given, stored, receipt).reduce((run, each) => withFeedback(run, each, passScore), stored);
  return withRetraction(stored, merged, passScore);
}

export function held(run: RunRecord): RunRecord {
  const at = Date.now() + holdMs;
  const reason = 'its import will learn from it';
  return withLearning(run, { status: 'pending', reason, queuedAt: Date.now(), readyAt: at, dueAt: at });
}

/**
 * Stores a run with its score, its place in the groups, the choice whether to learn from it, and its receipt. That is
 * one transaction, so an import may stop anywhere, and several may run at once.
 */
export function takeIn({ runs, documents, settings }: IntakeParts, given: RunRecord): Promise<Taken> {
  const { scope, id } = given;
  const { passScore } = settings;
  const key = receiptKeyOf(given);

  async function decide(regrouping: Regrouping, run: RunRecord, causes: Cause[]): Promise<Omit<Taken, 'causes'>> {
    const { signals, learnedSignals } = run.learning;
    if (signals === learnedSignals)
      return signals === 0 ? { status: 'unscored', run: withStatus(run, 'none') } : { status: 'known', run };
    const chosenFor = (await choose(regrouping, run, causes, settings))?.key;
    const imported = run.imported && { ...run.imported, chosenFor: chosenFor ?? run.imported.chosenFor };
    // What it has taught, or was about to, may no longer hold.
    if (chosenFor || run.reflection || imported?.chosenFor)
      return { status: 'chosen', run: held({ ...run, imported }) };
    const reason = causes.length === 0 || causes[0]?.kind === 'remark' ? reasons.success : reasons.covered;
    return { status: 'skipped', run: withLearning(withStatus(run, 'skipped', reason), { learnedSignals: signals }) };
  }

  return untilWritten(async (): Promise<Taken | typeof lostRace> => {
    // In this order, so that a receipt without a run never means that another import has come between.
    const receipt = await documents.read(key);
    const stored = await runs.read(scope, id);
    const feedback = [...new Set([...(receipt?.value.feedback ?? []), ...given.feedback.map(hashOfFeedback)])];
    const receiptFor = ({ learning: { counted, groups }, createdAt }: RunRecord): ReturnType<typeof documentOf> =>
      documentOf(key, { feedback: feedback.slice(-maxFeedback), counted, groups, createdAt }, receipt);

    if ((receipt || stored?.input !== undefined) && newsIn(given, stored, receipt?.value).length === 0) {
      if (stored && !receipt && !(await documents.write([receiptFor(stored)]))) return lostRace;
      const run = stored ?? withLearning(given, { groups: receipt?.value.groups });
      return { status: stored && isOwed(stored) ? 'chosen' : 'known', run, causes: causesOf(run, passScore) };
    }

    const signalled = withNews(given, stored, receipt?.value, passScore);
    const [regrouping, causes] = [new Regrouping(documents, scope), causesOf(signalled, passScore)];
    const scores = await scoreDocuments(documents, settings, signalled);
    const { status, run } = await decide(
      regrouping,
      await regrouping.count(withScoreCounted(signalled), causes),
      causes,
    );
    const next = nextVersion(run);
    const isWritten = await runs.write(next, [receiptFor(next), ...scores, ...regrouping.documents]);
    return isWritten ? { status, run: next, causes } : lostRace;
  });
}
