import { digestOf } from '../digest.ts';
import { type Cause, causesOf } from '../failures/causes.ts';
import { Regrouping } from '../failures/regrouping.ts';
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
import { hasGrown, isOutgrown, placed, receiptKeyOf, type Version } from './versions.ts';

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
  /** A known run is written too, if its conversation has grown. */
  isWritten?: boolean | undefined;
}

/** Background learning leaves a chosen run to its import for this long, and so finishes an import that was given up. */
const holdMs = 3_600_000;
const maxFeedback = 40;

const reasons = {
  covered: 'other imported runs failed in the same way, and a few of those were chosen to learn from',
  success: 'an imported success, which is kept to compare failures with and to try lessons on',
};

const hashOfFeedback = ({ source, trusted, score, comment, expected }: FeedbackRecord): string =>
  digestOf(source, !!trusted, score, comment, expected).slice(0, 8);

const isOwed = ({ learning: { status } }: RunRecord): boolean => status === 'pending' || status === 'failed';

const isOthers = (stored: RunRecord | undefined, { userId }: RunRecord): boolean =>
  userId !== undefined && (stored?.userId ?? userId) !== userId;

/** Without a receipt, it came by another way. What its givers have said or withdrawn since then stands. */
function newsIn(version: Version, stored: RunRecord | undefined, receipt: Receipt | undefined): FeedbackRecord[] {
  const { feedback } = version.run;
  // What an older export says must not undo what a newer one has said.
  if (receipt?.feedback.length && isOutgrown(version, receipt)) return [];
  if (receipt) return feedback.filter((each) => !receipt.feedback.includes(hashOfFeedback(each)));
  const given = stored ? allFeedbackOf(stored) : [];
  return feedback.filter(
    ({ source, trusted }) => !given.some((each) => each.source === source && !each.trusted === !trusted),
  );
}

/** A comment on a later turn takes back none on an earlier one, so one that is still to be learned from stays. */
function withOwedComment(stored: RunRecord, feedback: FeedbackRecord): FeedbackRecord {
  const { source, trusted, comment = '' } = feedback;
  const earlier = stored.feedback.find((each) => each.source === source && !each.trusted === !trusted)?.comment;
  if (!earlier || !isOwed(stored) || comment.includes(earlier)) return feedback;
  return { ...feedback, comment: `${earlier}\n${comment}`.trim() };
}

function withNews(
  { given, news, isLonger }: { given: RunRecord; news: FeedbackRecord[]; isLonger: boolean },
  stored: RunRecord | undefined,
  receipt: Receipt | undefined,
  passScore: number,
): RunRecord {
  const add = (run: RunRecord, feedback: FeedbackRecord): RunRecord => withFeedback(run, feedback, passScore);
  if (stored?.input === undefined) {
    const { counted, groups } = receipt ?? {};
    // Release 0.1.0 stored early feedback as a run.
    const early = (stored?.feedback ?? []).reduce(add, given);
    const run = withLearning({ ...early, version: stored?.version ?? 0 }, { counted, groups, checks: [] });
    return run.learning.signals === 0 && hasToolError(run) ? withSignal(run) : run;
  }
  if (!isLonger) return withRetraction(stored, news.reduce(add, stored), passScore);
  const { instructions, tools, history, input, steps, output, followUp } = given;
  // `forget` finds the new turns by their user.
  const userId = stored.userId ?? given.userId;
  const grown = { ...stored, userId, instructions, tools, history, input, steps, output, followUp };
  return news.map((each) => withOwedComment(stored, each)).reduce(add, grown);
}

export function held(run: RunRecord): RunRecord {
  const at = Date.now() + holdMs;
  const reason = 'its import will learn from it';
  return withLearning(run, { status: 'pending', reason, queuedAt: Date.now(), readyAt: at, dueAt: at });
}

/** `causes` are those that are news. With `isChanged`, its feedback is. */
async function decide(
  { regrouping, settings }: { regrouping: Regrouping; settings: Settings },
  run: RunRecord,
  { causes, isChanged }: { causes: Cause[]; isChanged: boolean },
): Promise<Omit<Taken, 'causes'>> {
  const { signals, learnedSignals } = run.learning;
  if (signals === learnedSignals)
    return signals === 0 ? { status: 'unscored', run: withStatus(run, 'none') } : { status: 'known', run };
  const chosenFor = (await choose(regrouping, run, causes, settings))?.key;
  const imported = run.imported && { ...run.imported, chosenFor: chosenFor ?? run.imported.chosenFor };
  const wasChosen = run.reflection || run.imported?.chosenFor;
  // What it has taught, or was about to, may no longer hold.
  if (chosenFor || (wasChosen && (isChanged || isOwed(run))))
    return { status: 'chosen', run: held({ ...run, imported }) };
  const settled = withLearning(run, { learnedSignals: signals });
  if (wasChosen) return { status: 'known', run: settled };
  const isFailure = !!run.learning.groups && causes[0]?.kind !== 'remark';
  const skipped = withStatus(settled, 'skipped', isFailure ? reasons.covered : reasons.success);
  return { status: isChanged || causes.length > 0 ? 'skipped' : 'known', run: skipped };
}

/**
 * Stores a run with its score, its place in the groups, the choice whether to learn from it, and its receipt. That is
 * one transaction, so an import may stop anywhere, and several may run at once.
 */
export function takeIn({ runs, documents, settings }: IntakeParts, offered: Version): Promise<Taken> {
  const { passScore } = settings;
  return untilWritten(async (): Promise<Taken | typeof lostRace> => {
    // In this order, so that a receipt without a run never means that another import has come between.
    const { receipt, ...version } = await placed(documents, offered);
    const { run: given } = version;
    const stored = await runs.read(given.scope, given.id);
    const isKnown = !!receipt || stored?.input !== undefined;
    const isLonger = hasGrown(version, receipt?.value) && !isOthers(stored, given);
    const feedback = [...new Set([...(receipt?.value.feedback ?? []), ...given.feedback.map(hashOfFeedback)])];
    // A run that came by another way gets no marks, and so keeps its text.
    const marks = isKnown && !isLonger ? receipt?.value.marks : version.marks;
    const receiptFor = ({ learning: { counted, groups }, createdAt }: RunRecord): ReturnType<typeof documentOf> =>
      documentOf(
        receiptKeyOf(given),
        { feedback: feedback.slice(-maxFeedback), marks, counted, groups, createdAt },
        receipt,
      );

    const news = newsIn(version, stored, receipt?.value);
    const isChanged = !isKnown || news.length > 0;
    if (!isChanged && !isLonger) {
      if (stored && !receipt && !(await documents.write([receiptFor(stored)]))) return lostRace;
      const run = stored ?? withLearning(given, { groups: receipt?.value.groups });
      return { status: stored && isOwed(stored) ? 'chosen' : 'known', run, causes: causesOf(run, passScore) };
    }

    const merged = withNews({ given, news, isLonger }, stored, receipt?.value, passScore);
    const [regrouping, causes] = [new Regrouping(documents, given.scope), causesOf(merged, passScore)];
    const newErrors = causes.filter(
      ({ call, key }) => call && !merged.learning.groups?.some((each) => each.key === key),
    );
    const signalled = !isChanged && newErrors.length > 0 ? withSignal(merged) : merged;
    const scores = await scoreDocuments(documents, settings, signalled);
    const counted = await regrouping.count(withScoreCounted(signalled), causes);
    const change = { causes: isChanged ? causes : newErrors, isChanged };
    const { status, run } = await decide({ regrouping, settings }, counted, change);
    const next = nextVersion(run);
    const isWritten = await runs.write(next, [receiptFor(next), ...scores, ...regrouping.documents]);
    return isWritten ? { status, run: next, causes, isWritten } : lostRace;
  });
}
