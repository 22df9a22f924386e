import { open, stat } from 'node:fs/promises';
import { AceError } from '@ace/core';
import { z } from 'zod';
import { fromHalf } from './quantize.ts';
import { parseSupported } from './unsupported.ts';

const tensorSchema = z.object({
  dtype: z.enum(['BF16', 'F16', 'F32']),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});
const headerSchema = z
  .looseObject({})
  .transform(({ __metadata__, ...tensors }): unknown => tensors)
  .pipe(z.record(z.string(), tensorSchema));

export interface StoredTensor {
  path: string;
  dtype: 'BF16' | 'F16' | 'F32';
  shape: number[];
  start: number;
}

export async function listTensors(path: string): Promise<[name: string, tensor: StoredTensor][]> {
  const { size } = await stat(path);
  const damaged = new AceError('download-failed', 'The downloaded weights are cut short or not safetensors.');
  const dataStart = 8 + Number(Buffer.from(await readBytes(path, 0, 8)).readBigUInt64LE());
  if (dataStart > size) throw damaged;
  const header = Buffer.from(await readBytes(path, 8, dataStart - 8)).toString();
  return Object.entries(parseSupported(headerSchema, 'the safetensors header', header)).map(([name, tensor]) => {
    if (dataStart + tensor.data_offsets[1] > size) throw damaged;
    return [name, { path, dtype: tensor.dtype, shape: tensor.shape, start: dataStart + tensor.data_offsets[0] }];
  });
}

export async function readValues(tensor: StoredTensor, first: number, count: number): Promise<Float32Array> {
  const width = tensor.dtype === 'F32' ? 4 : 2;
  const bytes = await readBytes(tensor.path, tensor.start + first * width, count * width);
  if (tensor.dtype === 'F32') return new Float32Array(bytes);
  const halves = new Uint16Array(bytes);
  if (tensor.dtype === 'F16') return new Float32Array(halves).map(fromHalf);
  // A bfloat16 is the upper half of a float32.
  const words = new Uint32Array(count);
  for (let index = 0; index < count; index++) words[index] = (halves[index] ?? 0) << 16;
  return new Float32Array(words.buffer);
}

async function readBytes(path: string, position: number, length: number): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  const file = await open(path);
  await file.read(bytes, 0, length, position).finally(() => file.close());
  return bytes.buffer;
}
