import type { Pause } from './pacer.ts';
import { allWords, headWords, type SignBits, signBitsOf } from './sign-bits.ts';
import { dot, type Vectors } from './vectors.ts';

/** Below either, sign bits would cost more than they save, or save too little to be worth a missed pair. */
const [minSearches, minPairs] = [64, 100_000];

/** Finds which of the bullets added so far reach the threshold with another. Only a large search is not exact. */
export class VectorSearch {
  readonly #vectors: Vectors;
  readonly #threshold: number;
  readonly #signs: ReadonlyMap<string, SignBits>;
  readonly #added: { id: string; vector: Float32Array }[] = [];
  /** Those of `#added`, side by side. */
  readonly #bits: Int32Array;

  private constructor(vectors: Vectors, threshold: number, signs: ReadonlyMap<string, SignBits>) {
    this.#vectors = vectors;
    this.#threshold = threshold;
    this.#signs = signs;
    this.#bits = new Int32Array(signs.size * allWords);
  }

  /** `searches` is how often `closeTo` will be called. */
  static async over(vectors: Vectors, threshold: number, searches: number, pause: Pause): Promise<VectorSearch> {
    const isLarge = searches >= minSearches && searches * vectors.size >= minPairs;
    const signs = isLarge ? await signBitsOf([...vectors.values()], threshold, pause) : [];
    const ids = isLarge ? [...vectors.keys()] : [];
    return new VectorSearch(vectors, threshold, new Map(ids.map((id, index) => [id, signs[index] as SignBits])));
  }

  add(id: string): void {
    const vector = this.#vectors.get(id);
    const signs = this.#signs.get(id);
    if (signs) this.#bits.set(signs.bits, this.#added.length * allWords);
    if (vector) this.#added.push({ id, vector });
  }

  closeTo(id: string): string[] {
    const vector = this.#vectors.get(id);
    if (!vector) return [];
    const signs = this.#signs.get(id);
    const added = this.#added;
    const candidates = signs ? rowsNear(signs, this.#bits, added.length).flatMap((row) => added[row] ?? []) : added;
    return candidates.filter((other) => dot(vector, other.vector) >= this.#threshold).map((other) => other.id);
  }
}

function rowsNear({ bits, headCut, fullCut }: SignBits, table: Int32Array, count: number): number[] {
  const rows: number[] = [];
  for (let row = 0; row < count; row += 1) {
    let distance = differingBits(bits, 0, table, row * allWords);
    if (distance > headCut) continue;
    for (let word = headWords; word < allWords; word += headWords) {
      distance += differingBits(bits, word, table, row * allWords + word);
    }
    if (distance <= fullCut) rows.push(row);
  }
  return rows;
}

/** In four words from each offset. */
function differingBits(a: Int32Array, i: number, b: Int32Array, j: number): number {
  const first =
    onesByNibble((a[i] as number) ^ (b[j] as number)) + onesByNibble((a[i + 1] as number) ^ (b[j + 1] as number));
  const second =
    onesByNibble((a[i + 2] as number) ^ (b[j + 2] as number)) +
    onesByNibble((a[i + 3] as number) ^ (b[j + 3] as number));
  return Math.imul(onesByByte(first) + onesByByte(second), 0x01010101) >>> 24;
}

function onesByNibble(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}

const onesByByte = (nibbles: number): number => (nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f);
