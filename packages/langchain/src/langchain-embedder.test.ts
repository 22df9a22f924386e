import { OpenAIEmbeddings } from '@langchain/openai';
import { expect, it } from 'vitest';
import { apiKey, fakeFetch } from '../test/providers.ts';
import { langchainEmbedder } from './index.ts';

const settings = {
  model: 'text-embedding-3-small',
  dimensions: 2,
  encodingFormat: 'float',
  apiKey,
  maxRetries: 0,
} as const;
const on = (fetch: typeof globalThis.fetch): OpenAIEmbeddings =>
  new OpenAIEmbeddings({ ...settings, configuration: { fetch, baseURL: 'http://127.0.0.1/v1' } });

it('gives one vector per text, under an id that changes with the model and its dimensions', async () => {
  const { fetch, bodies } = fakeFetch(({ input }) =>
    Response.json({ data: (input as string[]).map((text, index) => ({ index, embedding: [index, text.length] })) }),
  );
  const embedder = langchainEmbedder(on(fetch));

  expect(embedder.id).toBe('langchain/text-embedding-3-small/2');
  expect(await embedder.embed([])).toEqual([]);
  expect(await embedder.embed(['abc', ' '])).toEqual([Float32Array.of(0, 3), Float32Array.of(1, 7)]);
  expect(bodies).toMatchObject([{ input: ['abc', '(empty)'] }]);
});

it('rejects with the status, and without the key', async () => {
  const { fetch } = fakeFetch(() => Response.json({ error: { message: `Bad key ${apiKey}` } }, { status: 401 }));
  const error = await langchainEmbedder(on(fetch))
    .embed(['a'])
    .catch((thrown) => thrown);

  expect(error.status).toBe(401);
  expect(error.message).not.toContain(apiKey);
});

it('needs an id for embeddings that name no model, and stops on its signal', async () => {
  const never = (): Promise<never> => new Promise(() => undefined);
  const embeddings = { embedDocuments: never, embedQuery: never };
  const controller = new AbortController();
  const pending = langchainEmbedder(embeddings, { id: 'own' }).embed(['a'], { signal: controller.signal });
  controller.abort();

  await expect(pending).rejects.toThrow('aborted');
  expect(() => langchainEmbedder(embeddings)).toThrow('name no model');
});
