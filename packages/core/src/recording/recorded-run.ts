import * as z from 'zod/mini';
import { runAtOnce } from '../pacer.ts';
import { nameSchema, scopeOrRoot } from '../playbook/scope.ts';
import { maxCommentLength, parseFeedback } from '../runs/feedback.ts';
import { assertKeysWithin, identityKeys, openingKeys } from '../runs/known-keys.ts';
import { withFeedback } from '../runs/merge-feedback.ts';
import { finishOpening, snapshotOpening } from '../runs/opening.ts';
import { blankRun, type RunPatch, scheduled, withEnd, withStep } from '../runs/record.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import { finishStep, snapshotStep } from '../runs/steps.ts';
import { finishSnapshot, snapshotText, wholeText } from '../runs/text.ts';
import type { Block, Redact, RunRecord } from '../runs/types.ts';
import { redactFeedback } from '../safety/redactor.ts';
import { checkFor, type Settings } from '../settings.ts';
import { assertKeys } from '../validate.ts';
import type { Scorer } from './metric.ts';

const named = z.optional(z.array(z.object({ name: z.string() })));
export const recordedSchema: z.ZodMiniType = z.object({
  id: z.optional(nameSchema),
  input: z.string(),
  instructions: z.optional(z.string()),
  tools: named,
  history: z.optional(z.array(z.object({ role: z.enum(['user', 'assistant']), text: z.string(), toolCalls: named }))),
  steps: z.optional(z.array(z.object({ type: z.enum(['model', 'tool']) }))),
  userId: z.optional(nameSchema),
  conversationId: z.optional(nameSchema),
  followUp: z.optional(z.string()),
  createdAt: z.optional(z.iso.datetime({ offset: true, error: 'must be a time such as 2026-03-31T09:00:00Z' })),
});

interface Parts {
  redact: Redact;
  settings: Pick<Settings, 'metric' | 'judge' | 'settleMs' | 'idleMs' | 'passScore'>;
}

/** Takes the run's texts now, as the caller may go on to change them. They are redacted once the policy is known. */
export function snapshotRun({ settings, redact }: Parts, recorded: RecordedRun, block?: Block): () => RunRecord {
  assertKeys(
    recorded,
    ['id', ...openingKeys, 'steps', 'output', 'feedback', 'followUp', ...identityKeys, 'createdAt'],
    'The run',
  );
  assertKeysWithin(recorded);
  const {
    id = crypto.randomUUID(),
    steps = [],
    feedback = [],
    scope,
    userId,
    conversationId,
    followUp,
    createdAt,
  } = recorded;
  const blank = {
    ...blankRun(scopeOrRoot(scope), id),
    userId,
    conversationId,
    block,
    ...(!block && { serving: { withheld: 'recorded' as const } }),
    ...(createdAt && { createdAt: new Date(Math.min(Date.parse(createdAt), Date.now())).toISOString() }),
    ...(!scope && { isUnscoped: true }),
  };
  const [opening, output] = [snapshotOpening(recorded), snapshotText(recorded.output)];
  const closing = followUp && snapshotText(followUp);
  const snapshots = steps.map((step) => snapshotStep(step));
  const given = [feedback].flat().map((each) => parseFeedback(each));
  return () => {
    const started: RunRecord = {
      ...blank,
      ...runAtOnce(finishOpening(opening, redact)),
      ...(closing && { followUp: finishSnapshot(closing, redact, maxCommentLength) }),
    };
    const stepped = snapshots.map((step) => finishStep(step, redact)).reduce(withStep, started);
    const ended = withEnd(stepped, 'completed', finishSnapshot(output, redact), checkFor(settings));
    const signalled = given.reduce(
      (run, each) => withFeedback(run, redactFeedback(each, redact), settings.passScore),
      ended,
    );
    return scheduled(signalled, settings);
  };
}

/** A run that happened elsewhere, as it is stored. */
export const toRunRecord = (parts: Parts, recorded: RecordedRun, block?: Block): RunRecord =>
  snapshotRun(parts, recorded, block)();

/** Takes the texts that `metric` is to see, as they are now. It gives a way to score the run once that is made. */
export function scoringOf(
  { settings, scorer }: Pick<Parts, 'settings'> & { scorer: Scorer },
  given: RecordedRun,
): ((stored: RunRecord) => Promise<RunPatch>) | undefined {
  if (!settings.metric) return undefined;
  const [real, output] = [snapshotRun({ settings, redact: (text) => text }, given), wholeText(given.output)];
  return (stored) => scorer.score({ ...real(), id: stored.id, feedback: stored.feedback, output }, stored);
}
