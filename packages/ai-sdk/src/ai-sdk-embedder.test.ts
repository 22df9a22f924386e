import type { Embedder } from '@ace/core';
import { describe, expect, it } from 'vitest';
import { adapterOn } from '../test/adapter-on.ts';
import { type Answer, type Body, loopback } from '../test/loopback.ts';
import { majors } from '../test/majors.ts';

function strictServer(body: Body): Answer {
  const input = body.input as string[];
  if (input.length > 2048 || input.includes('')) return { status: 400, json: { error: { message: 'Bad input.' } } };
  return { json: { data: input.map((text) => ({ embedding: [Number(text) || 0, 1] })) } };
}

describe.each(majors)('aiSdkEmbedder on AI SDK $version', (major) => {
  async function onOpenAi(answer: (body: Body) => Answer): Promise<{ embedder: Embedder; bodies: Body[] }> {
    const { aiSdkEmbedder } = await adapterOn(major);
    const { connection, bodies } = await loopback(answer);
    return {
      embedder: aiSdkEmbedder(major.providers.createOpenAI(connection).embedding('text-embedding-3-small')),
      bodies,
    };
  }

  it('gives one vector per text, in order, past the batch limit and for empty texts', async () => {
    const { embedder } = await onOpenAi(strictServer);
    const texts = Array.from({ length: 2100 }, (_, index) => (index % 1000 === 0 ? '' : String(index)));
    expect(await embedder.embed(texts)).toEqual(texts.map((text) => Float32Array.of(Number(text), 1)));
    expect(embedder.id).toBe('openai.embedding/text-embedding-3-small');
  });

  it("keeps to a model's own smaller limit", async () => {
    const { aiSdkEmbedder } = await adapterOn(major);
    const sizes: number[] = [];
    const model = {
      specificationVersion: `v${major.version - 3}`,
      provider: 'mock',
      modelId: 'mock',
      maxEmbeddingsPerCall: 2,
      async doEmbed({ values }: { values: string[] }) {
        sizes.push(values.length);
        return { embeddings: values.map(() => [1]), warnings: [] };
      },
    };
    expect(await aiSdkEmbedder(model).embed(['a', 'b', 'c'])).toHaveLength(3);
    expect(sizes).toEqual([2, 1]);
  });

  it('makes no request for no texts, or after an abort', async () => {
    const { embedder, bodies } = await onOpenAi(strictServer);
    expect(await embedder.embed([])).toEqual([]);
    await expect(embedder.embed(['1'], { signal: AbortSignal.abort() })).rejects.toMatchObject({ name: 'AbortError' });
    expect(bodies).toEqual([]);
  });

  it('retries, then rejects with the status', async () => {
    const { embedder, bodies } = await onOpenAi(() => ({ status: 503, json: { error: { message: 'Busy.' } } }));
    await expect(embedder.embed(['1'])).rejects.toMatchObject({ status: 503 });
    expect(bodies).toHaveLength(3);
  });
});
