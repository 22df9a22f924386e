import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { localEmbedder, localModel } from './index.ts';

const source = 'HuggingFaceTB/SmolLM2-135M-Instruct';
const model = localModel(source);
const embedder = localEmbedder();
afterAll(() => Promise.all([model.close(), embedder.close()]));

const question = { role: 'generator', system: '', prompt: 'What is the capital of France?', maxOutputTokens: 60 };

test('the converted model knows a fact', async () => {
  expect((await model.generate(question)).text).toContain('Paris');
});

test('its reply fits a schema, on one line', async () => {
  const schema = z.object({ city: z.string().max(20), tags: z.array(z.enum(['large', 'small'])).max(2) });
  const reply = await model.generate({ ...question, system: 'Reply in JSON.', schema: z.toJSONSchema(schema) });
  expect(schema.parse(JSON.parse(reply.text)).city).toContain('Paris');
  expect(reply).toMatchObject({ finishReason: 'stop', text: expect.not.stringContaining('\n') });
});

test('vectors are normalised, follow meaning and ignore their batch mates', async () => {
  const texts = ['Refunds need a manager.', 'A manager must approve refunds.', 'It rains.', '', 'long '.repeat(2000)];
  const vectors = await embedder.embed(texts);
  const [itself, paraphrase, unrelated] = vectors.map((vector) =>
    vector.reduce((sum, value, index) => sum + value * (vectors[0]?.[index] ?? 0), 0),
  );
  expect(vectors.map((vector) => vector.length)).toEqual(texts.map(() => 384));
  expect(itself).toBeCloseTo(1);
  expect(paraphrase).toBeGreaterThan(0.7);
  expect(unrelated).toBeLessThan(0.3);
  expect(await embedder.embed(texts.slice(0, 1))).toEqual(vectors.slice(0, 1));
});

test('a warm start makes no request', async () => {
  await Promise.all([model.load(), embedder.load()]);
  const { env } = await import('@huggingface/transformers');
  const spies = [vi.spyOn(globalThis, 'fetch'), vi.spyOn(env, 'fetch')];
  onTestFinished(() => void vi.restoreAllMocks());
  for (const fresh of [localModel(source), localEmbedder()]) {
    await fresh.load();
    await fresh.close();
  }
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});
