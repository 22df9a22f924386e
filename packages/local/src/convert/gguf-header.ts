import { buildGgufHeader, type GGUFTypedMetadata, GGUFValueType, type MetadataValue } from '@huggingface/gguf';

interface Entry {
  type: GGUFValueType;
  subType?: GGUFValueType;
  value: MetadataValue;
}

export type Metadata = Record<string, Entry>;

const { ARRAY, BOOL, FLOAT32, INT32, STRING, UINT32, UINT64 } = GGUFValueType;
export const text = (value: string): Entry => ({ type: STRING, value });
export const integer = (value: number): Entry => ({ type: UINT32, value });
export const float = (value: number): Entry => ({ type: FLOAT32, value });
export const flag = (value: boolean): Entry => ({ type: BOOL, value });
export const texts = (value: string[]): Entry => ({ type: ARRAY, subType: STRING, value });
export const integers = (value: number[]): Entry => ({ type: ARRAY, subType: INT32, value });

export interface TensorInfo {
  name: string;
  shape: number[];
  type: number;
  bytes: number;
}

/** Every tensor's data starts at a multiple of 32 bytes. */
export function paddingAfter(bytes: number): number {
  return (32 - (bytes % 32)) % 32;
}

export async function ggufHeader(metadata: Metadata, tensors: TensorInfo[]): Promise<Uint8Array> {
  // The library writes metadata, but takes the tensor table ready-made.
  let offset = 0;
  const table = Buffer.concat(
    tensors.flatMap(({ name, shape, type, bytes }) => {
      const start = offset;
      offset += bytes + paddingAfter(bytes);
      const dimensions = shape.toReversed().map(uint64);
      return [uint64(name.length), Buffer.from(name), uint32(shape.length), ...dimensions, uint32(type), uint64(start)];
    }),
  );
  const fields: Metadata = {
    version: integer(3),
    tensor_count: { type: UINT64, value: BigInt(tensors.length) },
    ...metadata,
  };
  const header = await buildGgufHeader(new Blob([table]), fields as GGUFTypedMetadata, {
    littleEndian: true,
    tensorInfoByteRange: [0, table.length],
  });
  return new Uint8Array(await header.arrayBuffer());
}

function uint32(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}

function uint64(value: number): Buffer {
  return Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
}
