import { pathTo } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { scoreOf } from '../runs/feedback.ts';
import { withLearning } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Documents } from '../store/documents.ts';
import type { Counts } from '../store/kinds.ts';
import type { StoreDocument } from '../store/store.ts';
import { dateOf } from '../timers.ts';
import { countInConversation } from './conversations.ts';
import { added, countIn } from './counters.ts';
import { countInArm } from './holdout.ts';
import { countInRevision, type ScoringSettings } from './watch.ts';

export function withScoreCounted(run: RunRecord): RunRecord {
  const score = scoreOf(run);
  const { counted } = run.learning;
  if (score === counted?.score) return run;
  return withLearning(run, { counted: score === undefined ? undefined : { score, at: counted?.at ?? Date.now() } });
}

async function countInDays(
  documents: Documents,
  level: Scope,
  run: RunRecord,
  score: number | undefined,
): Promise<StoreDocument[]> {
  const { counted } = run.learning;
  const change = {
    scoredRuns: Number(score !== undefined) - Number(!!counted),
    scoreSum: (score ?? 0) - (counted?.score ?? 0),
  };
  const byDate = new Map<string, Counts>([[dateOf(run.createdAt), change]]);
  // Conversations are counted to compare tenants, and the root is none.
  const conversation = level.length > 0 ? await countInConversation(documents, level, run, score) : undefined;
  for (const [date, counts] of conversation?.days ?? []) byDate.set(date, added(byDate.get(date) ?? {}, counts));
  const days = await Promise.all([...byDate].map(([date, counts]) => countIn(documents, level, 'day', date, counts)));
  return conversation ? [...days, conversation.document] : days;
}

/** To be written together with `withScoreCounted(run)`, which is what makes each score count once. */
export async function scoreDocuments(
  documents: Documents,
  settings: ScoringSettings,
  run: RunRecord,
): Promise<StoreDocument[]> {
  const score = scoreOf(run);
  const { counted } = run.learning;
  if (score === counted?.score) return [];
  const changed = await Promise.all([
    ...(run.holdout?.isHeldOut ? [] : pathTo(run.scope)).map((level) => countInDays(documents, level, run, score)),
    countInArm(documents, run, score),
    countInRevision(documents, settings, run, score),
  ]);
  return changed.flat();
}
