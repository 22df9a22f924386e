import { open } from 'node:fs/promises';
import { GGMLFileQuantizationType, GGMLQuantizationType } from '@huggingface/gguf';
import type { TensorPlan } from './architecture.ts';
import { ggufHeader, integer, type Metadata, paddingAfter, type TensorInfo } from './gguf-header.ts';
import { blockBytes, blockSize, quantize } from './quantize.ts';
import { readValues, type StoredTensor } from './safetensors.ts';

export interface SourceTensor extends TensorPlan {
  stored: StoredTensor;
}

const { F32, Q8_0 } = GGMLQuantizationType;
// Small pieces bound the memory, and let the event loop keep the cache lock fresh.
const rowsPerPiece = 512;

export async function writeGguf(
  path: string,
  metadata: Metadata,
  sources: SourceTensor[],
  onWritten: (doneBytes: number, totalBytes: number) => void,
): Promise<void> {
  const tensors = sources.map((source) => ({ ...source, ...storageOf(source.shape) }));
  const totalBytes = tensors.reduce((sum, tensor) => sum + tensor.bytes, 0);
  const format = {
    'general.file_type': integer(GGMLFileQuantizationType.Q8_0),
    'general.quantization_version': integer(2),
  };
  const file = await open(path, 'w');
  try {
    await file.appendFile(await ggufHeader({ ...metadata, ...format }, tensors));
    let doneBytes = 0;
    for (const { stored, shape, headSize, type, bytes } of tensors) {
      const [rows, columns = 1] = shape;
      const step = headSize ?? rowsPerPiece;
      for (let row = 0; row < rows; row += step) {
        const read = await readValues(stored, row * columns, Math.min(step, rows - row) * columns);
        const values = headSize ? interleaveHalves(read, columns) : read;
        const piece = type === Q8_0 ? quantize(values) : new Uint8Array(values.buffer);
        await file.appendFile(piece);
        doneBytes += piece.length;
        onWritten(doneBytes, totalBytes);
      }
      await file.appendFile(new Uint8Array(paddingAfter(bytes)));
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

function storageOf([rows, columns = 1]: TensorPlan['shape']): Pick<TensorInfo, 'type' | 'bytes'> {
  if (columns % blockSize !== 0) return { type: F32, bytes: rows * columns * 4 };
  return { type: Q8_0, bytes: ((rows * columns) / blockSize) * blockBytes };
}

/** Transformers rotates row i of a head together with row i + half; llama.cpp rotates neighbours. */
function interleaveHalves(head: Float32Array, columns: number): Float32Array {
  const rows = head.length / columns;
  const result = new Float32Array(head.length);
  for (let row = 0; row < rows; row++) {
    const from = (row % 2) * (rows / 2) + Math.floor(row / 2);
    result.set(head.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}
