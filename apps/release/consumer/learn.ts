import assert from 'node:assert/strict';
import { aceMiddleware, aiSdkModel, runIdOf } from '@ace/ai-sdk';
import { createAce, type Store } from '@ace/core';
import { generateText, wrapLanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

const replying = (reply: (prompt: string) => string): MockLanguageModelV4 =>
  new MockLanguageModelV4({
    doGenerate: async ({ prompt }) => ({
      content: [{ type: 'text', text: reply(JSON.stringify(prompt)) }],
      finishReason: { unified: 'stop', raw: 'stop' },
      usage: {
        inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 1, text: 1, reasoning: 0 },
      },
      warnings: [],
    }),
  });

/** The README's example, on mock models. */
export async function learn(lesson: string, store: Store): Promise<void> {
  const [wrong, right] = ['I have refunded it.', 'Above $500, I have to ask a manager.'];
  const agent = replying((prompt) => (prompt.includes(lesson) ? right : wrong));
  const reflector = aiSdkModel(replying(() => JSON.stringify({ key_insight: lesson })));
  const curator = aiSdkModel(replying(() => JSON.stringify({ operations: [{ type: 'add', content: lesson }] })));
  const ace = createAce({ name: 'support', reflector, curator, generator: aiSdkModel(agent), store });
  const model = wrapLanguageModel({ model: agent, middleware: aceMiddleware(ace) });

  const first = await generateText({ model, prompt: 'Refund my $900 order.' });
  const runId = await runIdOf(first);
  await ace.feedback(runId, { score: 0, comment: lesson });
  assert.deepEqual((await ace.flush()).errors, []);
  const second = await generateText({ model, prompt: 'Refund my $700 order.' });
  assert.deepEqual([first.text, second.text], [wrong, right]);

  // An untried lesson would have gone live too.
  const trials = (await ace.runs.get(runId))?.trials?.map(({ content, verdict }) => ({ content, verdict }));
  assert.deepEqual(trials, [{ content: lesson, verdict: 'passed' }]);
  await ace.close();
}
