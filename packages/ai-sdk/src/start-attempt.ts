import type { Ace, RunIdentity } from '@ace/core';
import { isClaimed, placeBlock, thinkingAliasesIn } from '@ace/core/adapter';
import { Attempt } from './attempt.ts';
import { trackerOf } from './call-tracker.ts';
import { claimParams } from './claim-params.ts';
import { conversationOf, splitTurn } from './conversation.ts';
import { type AceCallContext, contextOf, identityOf } from './identity.ts';
import { closeToolCalls, isInherited } from './open-tool-calls.ts';
import type { CallParams, ModelName } from './protocol.ts';
import { isAnswered, latestStamp } from './stamps.ts';
import { latestToolSteps } from './tool-steps.ts';

interface Call<Params> {
  type: 'generate' | 'stream';
  params: Params;
  model: ModelName;
}

/** Gives the params for the provider and, unless the call runs without ACE, what records it. It never rejects. */
export async function startAttempt<Params extends CallParams>(
  ace: Ace,
  settings: RunIdentity<AceCallContext>,
  { type, params, model }: Call<Params>,
): Promise<{ params: Params; attempt?: Attempt }> {
  let plain = params;
  try {
    plain = claimParams(params);
    const context = contextOf(params);
    if (context.options.enabled === false || isClaimed(params.prompt)) return { params: plain };

    const { prompt } = params;
    const { earlier, turn } = splitTurn(prompt);
    const latest = latestStamp(prompt);
    // The stamps are those of a parent that waits for this call, or of an agent that has finished.
    const isHandedOver = (latest !== undefined && isInherited(latest)) || isAnswered(turn);
    const tracker = trackerOf(context.options);
    const id = context.options.runId ?? (isHandedOver ? undefined : latestStamp(turn)?.runId);
    const previousRunId = isHandedOver ? undefined : latestStamp(earlier)?.runId;
    const identity = identityOf(settings, context);
    const conversation = conversationOf(prompt);

    const run = await ace.startRun({
      ...conversation,
      ...identity,
      context,
      id,
      newId: tracker?.runId,
      previousRunId: previousRunId === (id ?? tracker?.runId) ? undefined : previousRunId,
      pinTo: prompt.flatMap(({ content }) => thinkingAliasesIn(content)).at(-1),
    });
    closeToolCalls(run.id);
    if (tracker && tracker.runId !== run.id) run.alias(tracker.runId);

    // The stamp keeps the count even where `prepareStep` has dropped messages.
    const replies = isHandedOver ? 0 : turn.filter(({ role }) => role === 'assistant').length;
    const step = latest?.runId === run.id ? latest.step + 1 : replies;
    if (step > 0) for (const recorded of latestToolSteps(step - 1, prompt)) run.record(recorded);

    const injected = { ...plain, prompt: placeBlock({ ...plain, model }, run) };
    const attempt: Attempt = new Attempt({
      ace,
      run,
      step,
      signal: params.abortSignal,
      isDisposable: id === undefined && !tracker && step === 0,
      resume: () => ace.startRun({ ...conversation, scope: identity.scope, context, id: run.id }),
      onEnd: (outcome) => tracker?.onAttemptEnd(attempt, outcome),
    });
    // Only `generateText` of AI SDK 5 has no `onFinish`.
    tracker?.onAttemptStart({ reportsFinish: type === 'stream' || model.specificationVersion !== 'v2' });
    return { params: injected, attempt };
  } catch (error) {
    ace.reportError(error);
    return { params: plain };
  }
}
