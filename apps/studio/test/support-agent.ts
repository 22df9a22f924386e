import { aceMiddleware, runIdOf } from '@ace/ai-sdk';
import { type Ace, type AceOptions, createAce } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { generateText, wrapLanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

export interface SupportAgent {
  ace: Ace;
  /** What the Curator answers from now on. An error is thrown by the Reflector. */
  willLearn(next: object[] | Error): void;
  /** A run that gets a correction, from which the Curator makes these operations. */
  teach(...operations: object[]): Promise<void>;
  /** A call through the AI SDK adapter. `request` is what the app's model received. */
  ask(question: string): Promise<{ runId: string; request: string }>;
}

export function supportAgent(options: Partial<AceOptions> = {}): SupportAgent {
  let script: object[] | Error = [];
  const reflection = {
    error_identification: 'The agent promised a refund that it may not give.',
    root_cause_analysis: 'It did not know the limit.',
    correct_approach: 'Check the amount first.',
    key_insight: 'Large refunds are not the agent’s to give.',
  };
  const teacher = scriptedModel({
    reflector: () => (script instanceof Error ? script : reflection),
    curator: () => ({ operations: script }),
  });
  const ace = createAce({
    name: 'support',
    model: teacher,
    review: 'all',
    settleMs: 0,
    deadlineMs: 30_000,
    ...options,
  });
  const appModel = new MockLanguageModelV4({
    doGenerate: {
      content: [{ type: 'text', text: 'Of course, I have refunded it.' }],
      finishReason: { unified: 'stop', raw: 'stop' },
      usage: {
        inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 1, text: 1, reasoning: 0 },
      },
      warnings: [],
    },
  });
  const model = wrapLanguageModel({ model: appModel, middleware: aceMiddleware(ace) });

  return {
    ace,
    willLearn(next) {
      script = next;
    },
    async teach(...operations) {
      script = operations;
      const steps = [{ type: 'tool' as const, name: 'refund', input: { amount: 900 }, error: 'Over the limit.' }];
      const feedback = { score: 0, comment: 'That needs a manager.' };
      await ace.learn([{ input: 'Refund my sofa.', output: 'Done.', steps, feedback }]);
    },
    async ask(prompt) {
      const runId = await runIdOf(await generateText({ model, prompt }));
      return { runId: runId as string, request: JSON.stringify(appModel.doGenerateCalls.at(-1)?.prompt) };
    },
  };
}
