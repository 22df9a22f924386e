import { expect, test } from 'vitest';
import { type Answer, type Body, stubApi } from '../test/stub-api.ts';
import { openaiEmbedder } from './index.ts';

const inputOf = (body: Body): string[] => body.input as string[];

/** Each vector holds its text's length. They come in reverse order. */
function lengths(body: Body): Answer {
  if (inputOf(body).includes('')) return [400, { error: { message: 'Empty input' } }];
  const encode = (text: string): string => Buffer.from(Float32Array.of(text.length).buffer).toString('base64');
  return [
    200,
    {
      data: inputOf(body)
        .map((text, index) => ({ index, embedding: encode(text) }))
        .reverse(),
    },
  ];
}

test('keeps the order across batches of 2,048, and embeds an empty text', async () => {
  const { baseURL, bodies } = await stubApi(lengths);
  const texts = Array.from({ length: 2050 }, (_, index) => 'x'.repeat(index % 7));
  const vectors = await openaiEmbedder({ model: 'm', baseURL }).embed(texts);
  expect(vectors).toEqual(texts.map((text) => Float32Array.of(text.length || 1)));
  expect(bodies.map((body) => inputOf(body).length)).toEqual([2048, 2]);
});

test('stays within the token limits, and cuts between characters', async () => {
  const { baseURL, bodies } = await stubApi(lengths);
  await openaiEmbedder({ model: 'm', baseURL }).embed(Array(40).fill('😀'.repeat(5000)));
  expect(bodies.map((body) => inputOf(body).length)).toEqual([36, 4]);
  expect(new Set(bodies.flatMap(inputOf))).toEqual(new Set(['😀'.repeat(2047)]));
});

test('sends `dimensions` and `batchSize`, and no request for no texts', async () => {
  const { baseURL, bodies } = await stubApi(() => [200, { data: [{ index: 0, embedding: [0.5] }] }]);
  const embedder = openaiEmbedder({ model: 'm', baseURL, dimensions: 1, batchSize: 1 });
  expect(await embedder.embed([])).toEqual([]);
  expect(await embedder.embed(['a', 'b'])).toEqual([Float32Array.of(0.5), Float32Array.of(0.5)]);
  expect(bodies).toMatchObject([{ dimensions: 1 }, { dimensions: 1 }]);
  expect(embedder.id).toBe(`openai:${new URL(baseURL).host}:m:1`);
  expect(() => openaiEmbedder({ model: 'm', baseURL, batchSize: 0 })).toThrow('batchSize');
});

test.each<[Answer, object]>([
  [[503, {}], { code: 'embedder-failed', status: 503 }],
  [[200, { data: [] }], { code: 'embedder-failed', message: expect.stringContaining('one vector for each') }],
])('rejects on %j', async (answer, expected) => {
  const { baseURL } = await stubApi(() => answer);
  await expect(openaiEmbedder({ model: 'm', baseURL }).embed(['a'])).rejects.toMatchObject(expected);
});
