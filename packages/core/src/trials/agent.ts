import type { Ace } from '../ace.ts';
import { AceError, messageOf } from '../errors.ts';
import type { TrialOptions } from '../options.ts';
import type { Scope } from '../playbook/types.ts';
import { callMetric, feedbackFromScore } from '../recording/metric.ts';
import { nowhere } from '../recording/open-run.ts';
import { OpenRuns } from '../recording/open-runs.ts';
import { Recorder } from '../recording/recorder.ts';
import type { Account } from '../roles/roles.ts';
import { appendStep, finishStep } from '../runs/steps.ts';
import { finishText, toText } from '../runs/text.ts';
import type { Block, Redact, Step, ToolDefinition } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import { withTimeout } from '../timers.ts';
import type { Answerer } from './types.ts';

/** What the user's agent did with a stand-in. */
export interface Seen {
  steps: Step[];
  /** The bullets that were sent. Absent if the agent never asked for the playbook. */
  sentIds?: string[] | undefined;
  instructions?: string | undefined;
  tools?: ToolDefinition[] | undefined;
}

/** An `Ace` that gives every run the block on trial, whatever its scope, stores nothing, and notes all steps in `seen`. */
export function standInFor(
  ace: Ace,
  { placement }: Pick<Settings, 'placement'>,
  blockFor: (input: string) => Promise<Block>,
  seen: Seen,
): Ace {
  const order: string[] = [];
  const recorder = new Recorder({
    name: ace.name,
    placement,
    runs: new OpenRuns({ read: async () => undefined, report: ace.reportError }),
    identify: async () => ({ scope: [], isUnscoped: false, userId: undefined, conversationId: undefined }),
    serverFor: () => (run, input, pin) => {
      run.served ??= pin?.served ?? blockFor(toText(input)).then((block) => ({ block }));
      return run.served;
    },
    sinkFor(run, start) {
      if (!order.includes(run.id)) order.push(run.id);
      seen.sentIds ??= start?.block.bulletIds;
      seen.instructions ??= start?.opening.instructions;
      seen.tools ??= start?.opening.tools;
      return {
        ...nowhere,
        write({ copied = [], steps = [] }) {
          run.isWritten = true;
          // Sub-agents number their steps just as their parents do.
          const own = [...copied, ...steps].map((step) => ({ ...step, id: `${order.indexOf(run.id)}:${step.id}` }));
          seen.steps = own.reduce(appendStep, seen.steps);
        },
      };
    },
    report: ace.reportError,
  });
  const refuse = async (): Promise<never> => {
    throw new AceError('read-only', "A trial's `ace` takes no feedback: the `metric` gives it.");
  };
  return {
    ...ace,
    feedback: refuse,
    learn: refuse,
    record: refuse,
    close: async () => undefined,
    startRun: (options) => recorder.startRun(options),
    '~internal': { ...ace['~internal'], beginCall: (options) => recorder.beginCall(options) },
  };
}

interface Parts {
  ace(): Ace;
  accountOf(scope: Scope): Account;
  redact: Redact;
  settings: Pick<Settings, 'placement' | 'modelTimeoutMs'>;
  signal?: AbortSignal | undefined;
}

/** Has the user's own agent answer. One answer is one of the allowance's calls, and all of its calls are charged. */
export const agentAnswerer =
  ({ ace, accountOf, redact, settings, signal: stop }: Parts, { generate, metric }: TrialOptions): Answerer =>
  async (run, sent, allowance) => {
    if (!allowance.take()) return undefined;
    const account = accountOf(run.scope);
    await account.admit();
    stop?.throwIfAborted();
    const { input = '', history, feedback } = structuredClone(run);
    const example = { input, history, expected: feedback.findLast((each) => each.expected !== undefined)?.expected };
    const [text, bulletIds] = [sent.text, sent.bullets.map(({ id }) => id)];
    const seen: Seen = { steps: [] };
    const block = { id: crypto.randomUUID(), text, placement: settings.placement, bulletIds };
    const standIn = standInFor(ace(), settings, async () => block, seen);

    let output: unknown;
    try {
      const answer = async (signal: AbortSignal): Promise<unknown> => generate(example, { ace: standIn, signal });
      output = await withTimeout(answer, settings.modelTimeoutMs, { signal: stop, background: true });
    } catch (cause) {
      stop?.throwIfAborted();
      throw new AceError('callback-failed', `\`trial.generate\` failed: ${messageOf(cause)}`, { cause });
    } finally {
      const replies = seen.steps.filter((step) => step.type === 'model');
      for (const reply of replies.length > 0 ? replies : [{ text: toText(output), usage: undefined }]) {
        await account.charge({ role: 'trial', system: text, prompt: input }, { ...reply, text: reply.text ?? '' });
      }
    }
    if (!seen.sentIds) {
      const remedy = 'Build its adapter on the `ace` that it is given.';
      throw new AceError('invalid-input', `\`trial.generate\` did not use the playbook on trial. ${remedy}`);
    }
    const score = metric && (await callMetric(() => metric({ example, output }), settings.modelTimeoutMs));
    return {
      output: finishText(output, redact),
      steps: seen.steps.map((step) => finishStep(step, redact)),
      score: score === undefined ? undefined : (feedbackFromScore(score, 'metric').score ?? 0),
    };
  };
