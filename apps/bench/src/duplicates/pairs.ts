import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readExamples } from '@ace/cli';
import { z } from 'zod';
import { seededRandom } from '../random.ts';

export interface Pair {
  texts: [string, string];
  /** What the data set says of the two. */
  kind: string;
  half: 'tuning' | 'test';
}

/** Pairs that are linked by a sentence, however indirectly, land in the same half. */
function inHalves(pairs: Omit<Pair, 'half'>[]): Pair[] {
  const parents = new Map<string, string>();
  const rootOf = (text: string): string => {
    const parent = parents.get(text);
    return parent === undefined ? text : rootOf(parent);
  };
  for (const { texts } of pairs) {
    const [first, second] = texts.map(rootOf).sort() as [string, string];
    if (first !== second) parents.set(second, first);
  }
  // The files repeat many pairs, in both orders.
  const distinct = new Map(pairs.map((pair) => [JSON.stringify([pair.kind, pair.texts.toSorted()]), pair]));
  return [...distinct.values()].map((pair) => ({
    ...pair,
    half: seededRandom(rootOf(pair.texts[0]))() < 0.5 ? 'tuning' : 'test',
  }));
}

const semantonegRow = z.object({ input: z.string(), label: z.number(), sentences: z.array(z.string()) });

async function readSemantoneg(path: string): Promise<Pair[]> {
  const lines = (await readFile(path, 'utf8')).trim().split('\n');
  return inHalves(
    lines.flatMap((line) => {
      const { input, label, sentences } = semantonegRow.parse(JSON.parse(line));
      return sentences.map((text, index) => ({ texts: [input, text], kind: index === label ? 'same' : 'opposite' }));
    }),
  );
}

async function readNanNli(path: string): Promise<Pair[]> {
  const premises = await readExamples(path, { input: 'premise', expected: 'label' });
  const hypotheses = await readExamples(path, { input: 'hypothesis', expected: 'label' });
  const kinds: Record<string, string> = { contradiction: 'opposite', entailment: 'entailed' };
  return inHalves(
    premises.map(({ input, expected }, index) => ({
      texts: [input, hypotheses[index]?.input ?? ''],
      kind: kinds[String(expected)] ?? 'neutral',
    })),
  );
}

export async function readPairs(data: string): Promise<Record<string, Pair[]>> {
  return {
    SemAntoNeg: await readSemantoneg(join(data, 'pairs', 'semantoneg.jsonl')),
    'NaN-NLI': await readNanNli(join(data, 'pairs', 'nan-nli.csv')),
  };
}
