import { type Ace, AceError, type Run, type RunIdentity } from '@ace/core';
import { claimPrompt, thinkingAliasesIn } from '@ace/core/adapter';
import type { MessageList } from '@mastra/core/agent';
import type { Processor } from '@mastra/core/processors';
import { type AceCallContext, type Call, hasBorrowedMemory, isReadOnly } from './identity.ts';
import { injectBlock, type Settings } from './inject-block.ts';
import { Recorder } from './recorder.ts';
import { resumedRunId, startRun } from './start-run.ts';

/** Fits both `inputProcessors` and `outputProcessors`. */
export type AceProcessor = Processor<'ace'> & Required<Pick<Processor, 'processLLMRequest' | 'processOutputResult'>>;

interface Progress {
  run?: Run;
  recorder?: Recorder;
  settings?: Settings;
}

// Beside Mastra's per-call state and not in it, as that passes through workflows and traces.
const progressByState = new WeakMap<object, Progress>();

function progressOf(state: object): Progress {
  const progress = progressByState.get(state) ?? {};
  progressByState.set(state, progress);
  return progress;
}

/**
 * For an agent without memory. As an input processor it adds the playbook, and as an output processor it records the
 * run, so list it as both.
 *
 * @example
 * const processor = aceProcessor(ace);
 * new Agent({ id, name, model, instructions, inputProcessors: [processor], outputProcessors: [processor] });
 */
export function aceProcessor(ace: Ace, identity: RunIdentity<AceCallContext> = {}): AceProcessor {
  if (typeof ace?.startRun !== 'function') throw new AceError('invalid-input', '`ace` must come from createAce.');

  /** Whatever a hook throws fails the app's call. */
  async function guard<Value>(action: () => Value | Promise<Value>): Promise<Value | undefined> {
    try {
      return await action();
    } catch (error) {
      ace.reportError(error);
      return undefined;
    }
  }

  async function begin(call: Call & { messageList: MessageList }, pinTo?: string): Promise<Progress> {
    const isRecorded = !isReadOnly(call);
    const started = await startRun(ace, identity, call, pinTo);
    if (isRecorded) return { run: started.run, recorder: new Recorder(started) };
    started.run.discard();
    return { run: started.run };
  }

  return {
    id: 'ace',
    name: 'ACE playbook',

    processInputStep({ state, tools, providerOptions }) {
      progressOf(state).settings = { tools, providerOptions };
    },

    // Unlike `processInput`, this hook runs after a resume, and what it adds is in no thread or snapshot.
    processLLMRequest: (call) =>
      guard(async () => {
        const { state, messageList, prompt } = call;
        if (!messageList || hasBorrowedMemory(call)) return undefined;
        const progress = progressOf(state);
        const pinTo = prompt.flatMap(({ content }) => thinkingAliasesIn(content)).at(-1);
        if (!progress.run) Object.assign(progress, await begin({ ...call, messageList }, pinTo));
        const { run, recorder, settings } = progress;
        void guard(() => recorder?.resume());
        recorder?.see(messageList);
        return run && { prompt: claimPrompt(injectBlock(call, run, settings)) };
      }),

    async processOutputStream({ state, part }) {
      // No other hook is given Mastra's own run id.
      if (part.type === 'step-start' && part.runId) void guard(() => progressOf(state).recorder?.alias(part.runId));
      return part;
    },

    processOutputStep({ state, messageList, toolCalls }) {
      const { recorder } = progressOf(state);
      void guard(() => {
        recorder?.see(messageList);
        return toolCalls?.length ? recorder?.wait() : undefined;
      });
      return messageList;
    },

    async processOutputResult(call) {
      const { state, messageList, result } = call;
      await guard(async () => {
        const progress = progressOf(state);
        // A resumed call that has used up its steps ends without asking the model.
        const isLate = !progress.run && resumedRunId(messageList) !== undefined;
        const { recorder } = isLate ? await begin(call) : progress;
        await recorder?.finish(messageList, result);
      });
      return messageList;
    },
  };
}
