export const blockSize = 32;
export const blockBytes = 34;

/** Q8_0: each block is a half-precision scale, then 32 signed bytes. */
export function quantize(values: Float32Array): Uint8Array {
  const output = new DataView(new ArrayBuffer((values.length / blockSize) * blockBytes));
  for (let start = 0, offset = 0; start < values.length; start += blockSize, offset += blockBytes) {
    let largest = 0;
    for (let index = 0; index < blockSize; index++) largest = Math.max(largest, Math.abs(values[start + index] ?? 0));
    output.setUint16(offset, toHalf(largest / 127), true);
    const inverse = largest === 0 ? 0 : 127 / largest;
    for (let index = 0; index < blockSize; index++) {
      output.setInt8(offset + 2 + index, Math.floor((values[start + index] ?? 0) * inverse + 0.5));
    }
  }
  return new Uint8Array(output.buffer);
}

// Node 22 has no Float16Array.
export function fromHalf(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const magnitude = exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -magnitude : magnitude;
}

/** For values from zero up. A fraction that rounds up to 1024 carries into the exponent, as it should. */
function toHalf(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return Math.min(0x7bff, (exponent + 14) * 1024 + Math.round(value * 2 ** (10 - exponent)));
}
