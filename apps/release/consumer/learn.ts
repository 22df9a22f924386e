import assert from 'node:assert/strict';
import { aceMiddleware, aiSdkModel, runIdOf } from '@ace/ai-sdk';
import { createAce, type Store } from '@ace/core';
import { generateText, wrapLanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

const replying = (text: string): MockLanguageModelV4 =>
  new MockLanguageModelV4({
    doGenerate: {
      content: [{ type: 'text', text }],
      finishReason: { unified: 'stop', raw: 'stop' },
      usage: {
        inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 1, text: 1, reasoning: 0 },
      },
      warnings: [],
    },
  });

/** The README's example, on mock models. */
export async function learn(lesson: string, store?: Store): Promise<void> {
  const reflector = aiSdkModel(replying(JSON.stringify({ key_insight: lesson })));
  const curator = aiSdkModel(replying(JSON.stringify({ operations: [{ type: 'add', content: lesson }] })));
  const ace = createAce({ name: 'support', reflector, curator, store });
  const appModel = replying('I have refunded it.');
  const model = wrapLanguageModel({ model: appModel, middleware: aceMiddleware(ace) });

  const result = await generateText({ model, prompt: 'Refund my $900 order.' });
  await ace.feedback(await runIdOf(result), { score: 0, comment: 'That was too much to refund.' });
  assert.deepEqual((await ace.flush()).errors, []);
  await generateText({ model, prompt: 'Refund my $700 order.' });
  await ace.close();

  const carriesLesson = appModel.doGenerateCalls.map(({ prompt }) => JSON.stringify(prompt).includes(lesson));
  assert.deepEqual(carriesLesson, [false, true]);
}
