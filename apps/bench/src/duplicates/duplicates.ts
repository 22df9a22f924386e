import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createAce, memoryStore, type Store } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { pacer } from '../../../../packages/core/src/pacer.ts';
import { VectorSearch } from '../../../../packages/core/src/search/vector-search.ts';
import { bankingCorpus, type Corpus, syntheticCorpus } from './vectors.ts';

const reach = { ratio: 15, recall: 0.999, stallMs: 50 };

/** The stall is the longest time between two ticks of a timer. */
async function timed<Value>(work: () => Promise<Value>): Promise<{ value: Value; ms: number; stallMs: number }> {
  const start = performance.now();
  let [last, stallMs] = [start, 0];
  const tick = (): void => {
    const now = performance.now();
    [last, stallMs] = [now, Math.max(stallMs, now - last)];
  };
  const timer = setInterval(tick, 1);
  const value = await work().finally(() => clearInterval(timer));
  tick();
  return { value, ms: last - start, stallMs };
}

/** The faster plain form: written inside the loop over pairs, it is slower and would flatter the search. */
function scalarDot(a: Float32Array, b: Float32Array, length: number): number {
  let sum = 0;
  for (let index = 0; index < length; index += 1) sum += (a[index] as number) * (b[index] as number);
  return sum;
}

function scalarPairs({ vectors, threshold }: Corpus): number[] {
  const pairs: number[] = [];
  for (let i = 0; i < vectors.length; i += 1) {
    const a = vectors[i] as Float32Array;
    for (let j = 0; j < i; j += 1) {
      if (scalarDot(a, vectors[j] as Float32Array, a.length) >= threshold) pairs.push(i * vectors.length + j);
    }
  }
  return pairs;
}

/** As an import searches, except that no vector drops out as a duplicate. */
async function searchedPairs({ vectors, threshold }: Corpus): Promise<Set<number>> {
  const pairs = new Set<number>();
  const byId = new Map(vectors.map((vector, index) => [String(index), vector]));
  const pause = pacer();
  const search = await VectorSearch.over(byId, threshold, byId.size, pause);
  for (const id of byId.keys()) {
    await pause();
    for (const other of search.closeTo(id)) pairs.add(Number(id) * vectors.length + Number(other));
    search.add(id);
  }
  return pairs;
}

async function measureSearch(corpus: Corpus): Promise<{ recall: number; row: object }> {
  const scalar = await timed(async () => scalarPairs(corpus));
  const search = await timed(() => searchedPairs(corpus));
  const found = scalar.value.filter((pair) => search.value.has(pair)).length;
  if (found < search.value.size) throw new Error(`The search gave a pair under the threshold (${corpus.name}).`);
  const row = {
    vectors: corpus.vectors.length,
    threshold: corpus.threshold,
    'scalar ms': Math.round(scalar.ms),
    'search ms': Math.round(search.ms),
    [`times faster (${reach.ratio})`]: Number((scalar.ms / search.ms).toFixed(1)),
    [`pairs found (${reach.recall * 100}%)`]: `${found} of ${scalar.value.length}`,
    [`stall ms (${reach.stallMs})`]: Math.round(search.stallMs),
  };
  return { recall: found / scalar.value.length, row };
}

async function measureImport({ texts, vectors, threshold }: Corpus, store: Store): Promise<object> {
  const byText = new Map(texts.map((text, index) => [text, vectors[index] as Float32Array]));
  const embed = async (some: string[]): Promise<Float32Array[]> => some.map((text) => byText.get(text) as Float32Array);
  const ace = createAce({
    name: 'duplicates',
    store,
    learning: 'external',
    embedder: { id: 'precomputed', embed },
    similarityThreshold: threshold,
    maxPlaybookTokens: 10_000_000,
  });
  try {
    const playbook = ace.playbook();
    await playbook.get();
    const file = { formatVersion: 1, bullets: texts.map((content) => ({ content })) };
    const { value, ms, stallMs } = await timed(() => playbook.import(file));
    const combined = value.applied.length - (await playbook.get()).bullets.length;
    if (combined === 0) throw new Error('The import combined no duplicates.');
    return {
      ms: Math.round(ms),
      'stall ms': Math.round(stallMs),
      combined,
      conflicts: (await playbook.conflicts()).length,
    };
  } finally {
    await ace.close();
  }
}

export async function measureDuplicates({ short, data }: { short?: boolean; data?: string } = {}): Promise<void> {
  const count = short ? 1500 : 5000;
  const even = syntheticCorpus('even', count, 384, 0.85);
  const real = data && !short ? [await bankingCorpus(data, count, 0.85)] : [];
  const others = [
    syntheticCorpus('leaning', count, 384, 0.92),
    syntheticCorpus('sparse', count, 384, 0.85),
    syntheticCorpus('even', count, 100, 0.85),
    syntheticCorpus('even', short ? 400 : 1500, 1536, 0.7),
  ];

  const searches = new Map<string, Awaited<ReturnType<typeof measureSearch>>>();
  for (const corpus of [even, ...real, ...others]) searches.set(corpus.name, await measureSearch(corpus));
  console.log('All close pairs. In brackets, the reach for 5000 vectors that are 384 wide.');
  console.table(Object.fromEntries([...searches].map(([name, { row }]) => [name, row])));

  const imports: Record<string, object> = {};
  const folder = await mkdtemp(join(tmpdir(), 'ace-duplicates-'));
  try {
    for (const [index, corpus] of [even, ...real].entries()) {
      imports[`${corpus.name}; memory`] = await measureImport(corpus, memoryStore());
      imports[`${corpus.name}; SQLite`] = await measureImport(corpus, sqliteStore(join(folder, `${index}.db`)));
    }
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
  console.log(`The whole import of ${count} lessons, with their vectors at hand`);
  console.table(imports);

  const missed = [...searches].filter(([, { recall }]) => !(recall >= reach.recall)).map(([name]) => name);
  if (missed.length > 0)
    throw new Error(`The search must find ${reach.recall * 100}% of the pairs: ${missed.join('; ')}.`);
}
