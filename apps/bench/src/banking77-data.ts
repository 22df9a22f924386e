import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { AceError } from '@ace/core';
import { parse } from 'csv-parse/sync';

export interface Row {
  input: string;
  expected: string;
}

export interface Banking77 {
  labels: string[];
  train: Row[];
  validation: Row[];
  test: Row[];
}

function readRows(path: string): Row[] {
  const fail = (problem: string): never => {
    throw new AceError('invalid-input', `${path}: ${problem}`);
  };
  let records: Record<string, string | undefined>[];
  try {
    records = parse(readFileSync(path), {
      bom: true,
      record_delimiter: ['\r\n', '\n', '\r'],
      trim: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
      columns(header: string[]) {
        const names = header.map((name) => name.toLowerCase());
        if (names.includes('text') && names.includes('category')) return names;
        throw new Error('The first row must name the columns "text" and "category", with commas between columns.');
      },
    });
  } catch (error) {
    return fail((error as Error).message);
  }
  if (records.length === 0) fail('It has no rows.');
  return records.map(({ text, category }, index) =>
    text && category ? { input: text, expected: category } : fail(`Row ${index + 1} lacks its text or its category.`),
  );
}

/** Takes the split's own folder, or one above it. */
export function readBanking77(folder: string): Banking77 {
  const split = [join(folder, 'banking77', 'split-500'), join(folder, 'split-500'), folder].find((path) =>
    existsSync(join(path, 'val.csv')),
  );
  if (!split) {
    const wanted = 'train.csv, val.csv and test.csv, itself or in banking77/split-500';
    throw new AceError('invalid-input', `--data must be a folder that holds ${wanted}. ${folder} does not.`);
  }
  const read = (name: string): Row[] => readRows(join(split, `${name}.csv`));
  const rows = { train: read('train'), validation: read('val'), test: read('test') };
  const labels = new Set(Object.values(rows).flatMap((each) => each.map(({ expected }) => expected)));
  return { labels: [...labels].sort(), ...rows };
}
