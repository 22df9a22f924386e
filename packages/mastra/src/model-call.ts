import type { Call, Reply } from '@ace/core';
import { backgroundTimer } from '@ace/core/adapter';
import type { MessageList } from '@mastra/core/agent';
import type { OutputResult, ProcessOutputStepArgs } from '@mastra/core/processors';
import type { ChunkType } from '@mastra/core/stream';
import { type Said, saidIn, splitSteps, withError } from './replies.ts';
import { stamp } from './stamp.ts';
import { repliesIn } from './transcript.ts';
import { usageOf } from './usage.ts';
import { withoutInputs } from './withholding.ts';

type StructuredOutput =
  | { schema?: unknown; model?: unknown; errorStrategy?: unknown; fallbackValue?: unknown }
  | undefined;

/** After some tripwires Mastra calls no further hook, so silence is all that tells of them. */
const silenceMs = 2000;

const breaks = new Map<string | undefined, 'failed' | 'aborted'>([
  ['error', 'failed'],
  ['aborted', 'aborted'],
  ['abort', 'aborted'],
  ['tripwire', 'aborted'],
]);

const hasOpenCalls = ({ calls, results }: Said): boolean => results.length < calls.length;

/**
 * Mastra's verdict on a structured answer. The recorder's own check would refuse good ones: Mastra wraps lists, lets
 * OpenAI send `null` for a field that is left out, and the text may have been redacted.
 */
function isRefused(wanted: StructuredOutput, { messageList, text }: ProcessOutputStepArgs): boolean {
  if (!wanted?.schema || wanted.model || !text) return false;
  const object = repliesIn(messageList).at(-1)?.content.metadata?.structuredOutput;
  return object === undefined || (wanted.errorStrategy === 'fallback' && object === wanted.fallbackValue);
}

/** Tells a call what Mastra's hooks see. The model's text is told only at the end, when the app's processors have had it. */
export class ModelCall {
  readonly call: Call;
  readonly #wanted: StructuredOutput;
  readonly #failedIds: Set<string>;
  /** As the model gave it. */
  #step: ProcessOutputStepArgs | undefined;
  /** Without its text. */
  #reply: Reply | undefined;
  #hasBegun = false;
  #isWaiting = false;
  #isRefused = false;
  #error: { id?: string; message?: string } | undefined;
  #isSilent = true;
  #timer: ReturnType<typeof backgroundTimer> | undefined;

  constructor(call: Call, structuredOutput: StructuredOutput, failedIds: Set<string>) {
    this.#failedIds = failedIds;
    this.call = call;
    this.#wanted = structuredOutput;
    this.#watch();
  }

  /** Why Mastra has failed the call over the output schema, though the model has answered. */
  get #misfit(): string | undefined {
    return this.#error?.id === 'STRUCTURED_OUTPUT_SCHEMA_VALIDATION_FAILED' ? this.#error.message : undefined;
  }

  chunk(part: ChunkType): void {
    if (part.type === 'error') this.#error = Object(part.payload.error);
    if (part.type === 'tool-error') this.#failedIds.add(part.payload.toolCallId);
    this.#isSilent = false;
    // A request that fails has these chunks too, and should leave no run.
    if (this.#hasBegun || ['step-start', 'error', 'step-finish'].includes(part.type)) return;
    this.#hasBegun = true;
    // No other hook is given Mastra's own run id.
    if (part.runId) this.call.setRunId(part.runId);
    this.call.stream(() => undefined);
  }

  /** No hook is told when a tool suspends the call, so the run waits whenever tools are about to run. */
  step(step: ProcessOutputStepArgs, mayRedact = false): void {
    const { messageList, finishReason, usage, providerMetadata = {} } = step;
    if (this.#misfit || !(this.#error || breaks.has(finishReason))) this.#step = step;
    const { said } = this.#read(messageList);
    if (!this.#step) return;
    const id = Object.values(providerMetadata).find((fields) => fields?.responseId)?.responseId as string | undefined;
    const withheld = mayRedact && {
      calls: withoutInputs(said.calls),
      results: said.results.map((result) => ({ ...result, output: undefined })),
    };
    this.#reply = { ...said, ...withheld, text: '', id, usage: usageOf(usage) };
    this.#isRefused = isRefused(this.#wanted, step);
    this.#isWaiting = hasOpenCalls(said);
    if (this.#isWaiting) this.call.reply(this.#reply);
  }

  /** The agent asks the model again: with results, after an error, or because it was not content with the answer. */
  giveWay(): void {
    clearTimeout(this.#timer);
    if (!this.#reply) this.call.fail();
    else if (!this.#isWaiting) this.call.reply({ ...this.#reply, finish: 'paused' });
  }

  finish(messageList: MessageList, { finishReason }: OutputResult): void {
    const { call } = this;
    clearTimeout(this.#timer);
    const { earlier, said } = this.#read(messageList);
    const { text, calls, results } = said;
    // Earlier versions of Mastra send no error chunk for a misfit.
    const isMisfit = this.#misfit || (finishReason === 'error' && !this.#error && this.#isRefused);
    const broken = isMisfit ? undefined : breaks.get(finishReason);
    const isStopped = finishReason === 'tool-calls' && !hasOpenCalls(said);
    const isCutOff = isStopped || finishReason === 'length' || finishReason === 'content-filter';

    call.reviseEarlier(earlier);
    if (this.#isWaiting) call.toolResults(results);
    if (this.#reply)
      call.reply({ ...this.#reply, text, calls, results, finish: broken ?? (isCutOff ? 'cut-off' : 'stop') });
    else if (broken === 'failed') call.fail();
    else call.end({ outcome: broken ?? 'cut-off' });
    if (broken || isCutOff || this.#isWaiting || !this.#isRefused) return;
    // Mastra's reason may quote what has been redacted.
    call.refuseOutput((text === this.#step?.text && this.#misfit) || 'Mastra refused it.');
  }

  #watch(): void {
    this.#isSilent = true;
    this.#timer = backgroundTimer(() => (this.#isSilent ? this.call.stall() : this.#watch()), silenceMs);
  }

  /** Stamps the messages before memory saves them, and reads them: the app's processors redact nothing else. */
  #read(messageList: MessageList): { earlier: Said[]; said: Said } {
    stamp(messageList, this.call.runId);
    const steps = repliesIn(messageList).flatMap(splitSteps);
    const read = (parts: (typeof steps)[number]): Said => {
      const said = saidIn(parts);
      return { ...said, results: said.results.map((result) => withError(result, this.#failedIds)) };
    };
    const all = steps.map(read);
    const firstCall = this.#step?.toolCalls?.[0]?.toolCallId;
    const found = all.findLastIndex(({ calls }, index) =>
      firstCall
        ? calls.some(({ id }) => id === firstCall)
        : index === all.length - 1 && !calls.length && !!this.#step?.text,
    );
    const start = found === -1 ? all.length : found;
    // By the end, Mastra may have moved a reply's reasoning into a message of its own.
    const earlier = all.slice(0, start).filter(({ text, calls }) => text || calls.length > 0);
    return { earlier, said: read(steps.slice(start).flat()) };
  }
}
