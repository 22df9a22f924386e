import { readFile } from 'node:fs/promises';
import { gguf } from '@huggingface/gguf';
import { expect, test } from 'vitest';
import { stubHub } from '../../test/stub-hub.ts';
import { type Files, safetensors, shapes, tinyModel, weightAt } from '../../test/tiny-model.ts';
import { fromHalf } from './quantize.ts';

const tensors = Object.entries(shapes);
const convert = async (files: Files): Promise<Buffer> => readFile(await (await stubHub(files)).fetch());

test('quantizes matrices, and interleaves the rows of each query and key head', async () => {
  const path = await (await stubHub(tinyModel({ config: { rope_theta: 5000 } }))).fetch();
  const { metadata, tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  const bytes = await readFile(path);
  const expectRow = (name: string, row: number, sourceRow: number): void => {
    const start = Number(tensorDataOffset) + Number(tensorInfos.find((info) => info.name === name)?.offset) + row * 68;
    for (let column = 0; column < 32; column++) {
      const value = fromHalf(bytes.readUInt16LE(start)) * bytes.readInt8(start + 2 + column);
      expect(value).toBeCloseTo(weightAt(sourceRow, column), 2);
    }
  };

  expect(metadata).toMatchObject({ 'llama.rope.freq_base': 5000, 'tokenizer.ggml.merges': ['z q'] });
  expectRow('blk.0.attn_v.weight', 1, 1);
  expectRow('blk.0.attn_k.weight', 1, 16);
  expectRow('blk.0.attn_q.weight', 34, 33);
});

test.each(['F16', 'F32'] as const)('%s weights convert to the same file as BF16', async (dtype) => {
  const converted = await convert({ ...tinyModel(), 'model.safetensors': safetensors(tensors, dtype) });
  expect(converted.equals(await convert(tinyModel()))).toBe(true);
});

test('shards convert to the same file as a single one', async () => {
  const shardOf = tensors.map(([name], index) => [name, index < 4 ? 'a.safetensors' : 'b.safetensors']);
  const converted = await convert({
    ...tinyModel(),
    'model.safetensors': '',
    'model.safetensors.index.json': JSON.stringify({ weight_map: Object.fromEntries(shardOf) }),
    'a.safetensors': safetensors(tensors.slice(0, 4)),
    'b.safetensors': safetensors(tensors.slice(4)),
  });
  expect(converted.equals(await convert(tinyModel()))).toBe(true);
});

test.each([
  ['architectures', { config: { architectures: ['Qwen2ForCausalLM'] } }],
  ['rope_scaling', { config: { rope_scaling: { rope_type: 'llama3' } } }],
  ['rope_parameters', { config: { rope_parameters: { rope_type: 'yarn', rope_theta: 1 } } }],
  ['attention_bias', { config: { attention_bias: true } }],
  ['quantization_config', { config: { quantization_config: { bits: 4 } } }],
  ['pre_tokenizer', { tokenizer: { pre_tokenizer: { type: 'Metaspace' } } }],
  ['normalizer', { tokenizer: { normalizer: { type: 'NFC' } } }],
  ['chat template', { settings: { chat_template: null } }],
])('refuses a model for its %s before fetching weights', async (reason, overrides) => {
  const hub = await stubHub(tinyModel(overrides));
  await expect(hub.fetch()).rejects.toMatchObject({
    code: 'unsupported-model',
    message: expect.stringContaining(reason),
  });
  expect(hub.requests.filter((request) => request.url?.endsWith('.safetensors'))).toEqual([]);
});

test.each([
  ['an undeclared bias', safetensors([...tensors, ['model.layers.0.mlp.up_proj.bias', [32]]]), 'unsupported-model'],
  ['a missing tensor', safetensors(tensors.slice(1)), 'unsupported-model'],
  ['a cut end', safetensors(tensors).subarray(0, -10), 'download-failed'],
])('caches nothing from weights with %s', async (_, weights, code) => {
  const hub = await stubHub({ ...tinyModel(), 'model.safetensors': weights });
  await expect(hub.fetch()).rejects.toMatchObject({ code });
  expect(await hub.cachedFiles()).toEqual([]);
});
