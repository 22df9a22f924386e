import QuickLRU from 'quick-lru';
import { runPaced } from '../pacer.ts';
import type { Scope } from '../playbook/types.ts';
import { maxCommentLength, parseFeedback } from '../runs/feedback.ts';
import { withReplacedFeedback } from '../runs/merge-feedback.ts';
import { finishOpening, type Opening } from '../runs/opening.ts';
import { type RunPatch, type RunStart, withAlias, withCopiedStep, withEnd, withStep } from '../runs/record.ts';
import { finishStep } from '../runs/steps.ts';
import { finishSnapshot } from '../runs/text.ts';
import type { Message, Redact, RunRecord, Step } from '../runs/types.ts';
import { withheld } from '../safety/redactor.ts';
import { checkFor, type Settings } from '../settings.ts';
import type { AsyncPatch, Runs } from '../store/runs.ts';
import { withTimeout } from '../timers.ts';
import { type FollowUpParts, withFollowUp } from './follow-up.ts';
import type { Scorer } from './metric.ts';
import type { OpenRun, RunChange, RunSink, Start } from './open-run.ts';

interface Parts extends FollowUpParts {
  runs: Runs;
  scorer: Scorer;
  settings: Pick<Settings, 'metric' | 'judge' | 'followUps' | 'deadlineMs'>;
}

/** Redaction waits for the write, which is off the request path, and is not repeated when the write is. */
function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make().catch((error: unknown) => {
      made = undefined;
      throw error;
    });
    return made;
  };
}

/** A stored run as the messages that a later one would have been sent. */
function messagesOf({ history, input = '', steps, output }: RunRecord): Message[] {
  const toolCalls = steps.flatMap((step) => (step.type === 'tool' ? step : []));
  const answers: Message[] = [
    { role: 'assistant', text: '', toolCalls },
    { role: 'assistant', text: output ?? '' },
  ];
  return [
    ...history,
    { role: 'user', text: input },
    ...answers.filter((message) => message.text || message.toolCalls?.length),
  ];
}

function withKnownUsage({ steps }: RunRecord, step: Step): Step {
  if (step.type !== 'model' || step.usage) return step;
  const known = steps.find(({ id }) => id === step.id);
  return known?.type === 'model' && known.usage ? { ...step, usage: known.usage } : step;
}

/** Makes the sinks that lead to the store: they redact a run's news, and hand it to the run log. */
export class LogSinks {
  readonly #parts: Parts;
  /** Instructions and tools are long, and mostly the same from run to run. */
  readonly #redacted = new QuickLRU<string, string>({ maxSize: 200 });

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  sinkFor(run: OpenRun, given: Start | undefined): RunSink {
    const { log, scorer, finishAfterResponse, settings } = this.#parts;
    const { id, identity, startedAt } = run;
    const start = given && once(() => this.#finishStart(run, given));
    const origin = { scope: identity.scope, id, userId: identity.userId, startedAt, start };
    // Hosts take such work only during the request, so it is asked for before there is any.
    let hold: PromiseWithResolvers<RunRecord | undefined> | undefined = Promise.withResolvers();
    finishAfterResponse(hold.promise);
    let saved: Promise<RunRecord | undefined> = Promise.resolve(undefined);
    let scored = saved;
    const writeScore = (patch: RunPatch): Promise<RunRecord | undefined> =>
      log.buffer({ ...origin, start: undefined, isNew: false }, patch, { isOptional: false });
    const release = (): void => {
      hold?.resolve(scored);
      hold = undefined;
    };

    const sink: RunSink = {
      write: (change) => {
        const isNew = !run.isWritten && given?.isNew === true;
        run.isWritten = true;
        const isOptional = !change.ending && !change.aliases?.length;
        const [patch, scoring] = [this.#patchFor(change), scorer.note(run, given, change, writeScore)];
        const withScore: AsyncPatch = scoring ? async (stored) => scoring.patch(await patch(stored)) : patch;
        saved = log.buffer({ ...origin, isNew }, withScore, { isOptional });
        scored = scoring ? saved.then((stored) => scoring.late() ?? stored) : saved;
        if (!hold) finishAfterResponse(scored);
        if (change.ending) release();
      },
      stored: () => withTimeout(() => saved, settings.deadlineMs).catch(() => undefined),
      release,
    };
    return given && settings.followUps && !given.parent ? withFollowUp(this.#parts, sink, run, given) : sink;
  }

  async #finishStart({ identity }: OpenRun, start: Start): Promise<RunStart> {
    const { opening, previousRunId, heldAfter, isNew, ...fields } = start;
    const { scope, isUnscoped, userId, conversationId } = identity;
    const whole = heldAfter === undefined ? opening : await this.#withHeld(opening, scope, heldAfter, userId);
    const texts = await runPaced(finishOpening(whole, this.#parts.redact, this.#redactShared));
    return { ...texts, ...fields, userId, conversationId, ...(isUnscoped && { isUnscoped }) };
  }

  /** Where the server holds the conversation, the run before is the only record of it. */
  async #withHeld(
    opening: Opening,
    scope: Scope,
    { replyId, runId }: NonNullable<Start['heldAfter']>,
    userId: string | undefined,
  ): Promise<Opening> {
    const before = await (runId === undefined
      ? this.#parts.runs.read(scope, replyId)
      : this.#parts.log.read(scope, runId));
    if (before?.input === undefined || before.userId !== userId || opening.history?.length) return opening;
    return opening.input === ''
      ? { ...opening, input: before.input, history: before.history }
      : { ...opening, history: messagesOf(before) };
  }

  readonly #redactShared: Redact = (text) => {
    const redacted = this.#redacted.get(text) ?? this.#parts.redact(text);
    if (redacted !== withheld) this.#redacted.set(text, redacted);
    return redacted;
  };

  #patchFor({ copied = [], steps = [], isRevision, aliases = [], ending, refusal, patch }: RunChange): AsyncPatch {
    const { redact, settings } = this.#parts;
    const finish = once(async () => {
      const reason = await refusal?.();
      const comment =
        reason &&
        finishSnapshot(`The answer does not fit the app's output schema. ${reason}`, redact, maxCommentLength);
      const finished = steps.map((step) => finishStep(step, redact));
      // The output is mostly a reply's text, which need not be redacted twice.
      const reply = finished[steps.findIndex((step) => step.type === 'model' && step.text === ending?.output)];
      return {
        copied: copied.map((step) => finishStep(step, redact)),
        steps: finished,
        output: reply?.type === 'model' ? reply.text : ending?.output && finishSnapshot(ending.output, redact),
        feedback: comment ? [parseFeedback({ comment, source: 'schema' })] : [],
      };
    });
    return async (run) => {
      const finished = await finish();
      const news = isRevision ? finished.steps.map((step) => withKnownUsage(run, step)) : finished.steps;
      const stepped = news.reduce(withStep, finished.copied.reduce(withCopiedStep, run));
      const named = aliases.reduce(withAlias, isRevision ? { ...stepped, outcome: run.outcome } : stepped);
      const ended = ending ? withEnd(named, ending.outcome, finished.output, checkFor(settings)) : named;
      // The host and the recorder may both see the misfit.
      const isRefused = ended.feedback.some(({ source }) => source === 'schema');
      const signalled = isRefused ? ended : finished.feedback.reduce(withReplacedFeedback, ended);
      return patch?.(signalled) ?? signalled;
    };
  }
}
