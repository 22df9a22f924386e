import { createHash } from 'node:crypto';

export type Random = () => number;

/** Uniform in [0, 1), and the same on every machine. */
export function seededRandom(seed: string): Random {
  let [bytes, offset, block] = [Buffer.alloc(0), 0, 0];
  return () => {
    if (offset === bytes.length) {
      bytes = createHash('shake256', { outputLength: 16_384 }).update(`${seed} ${block++}`).digest();
      offset = 0;
    }
    offset += 4;
    return bytes.readUInt32LE(offset - 4) / 2 ** 32;
  };
}

export const passOrFail = (rate: number, random: Random): number => (random() < rate ? 1 : 0);

/** The mean of four checks, as a rubric gives. */
export const graded = (rate: number, random: Random): number =>
  (passOrFail(rate, random) + passOrFail(rate, random) + passOrFail(rate, random) + passOrFail(rate, random)) / 4;

export const quantile = (values: number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? Number.NaN;

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;
