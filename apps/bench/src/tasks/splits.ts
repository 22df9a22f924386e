import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type DataRow, readExamples } from '@ace/cli';

export interface Splits<Row = DataRow> {
  examples: Row[];
  validation: Row[];
  test: Row[];
}

export interface Source {
  folder: string;
  /** How many training, validation and test rows to take from the top of each file. */
  rows?: readonly number[] | undefined;
}

/** A config is loaded by another process, so `npm run bench` hands it its options this way. */
export const sourceVariable = 'ACE_BENCH_SOURCE';

export function sourceOfConfig(): Source {
  const source = process.env[sourceVariable];
  if (!source) throw new Error('Run this task with "npm run bench".');
  return JSON.parse(source) as Source;
}

/** `pattern` has a `*` for train, val or test. The files may also lie in the folder itself. */
export async function readSplits(
  { folder, rows = [] }: Source,
  pattern: string,
  columns: Parameters<typeof readExamples>[1],
): Promise<Splits> {
  const place = [pattern, pattern.replace(/.*\//, '')]
    .map((path) => join(folder, path))
    .find((path) => existsSync(path.replace(/\*(?=\.\w+$)/, 'train')));
  if (!place)
    throw new Error(`--data must be a folder that holds ${pattern}, for train, val and test. ${folder} does not.`);
  const read = async (part: string, size?: number): Promise<DataRow[]> =>
    (await readExamples(place.replace(/\*(?=\.\w+$)/, part), columns)).slice(0, size);
  return {
    examples: await read('train', rows[0]),
    validation: await read('val', rows[1]),
    test: await read('test', rows[2]),
  };
}

export function mapSplits<From, To>(
  { examples, validation, test }: Splits<From>,
  change: (row: From) => To,
): Splits<To> {
  return { examples: examples.map(change), validation: validation.map(change), test: test.map(change) };
}
