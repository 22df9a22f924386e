import { readSplits, type Source, type Splits } from './splits.ts';

export interface Banking77 extends Splits {
  instructions: string;
  choices: string[];
}

export async function readBanking77(source: Source): Promise<Banking77> {
  const read = (from: Source): Promise<Splits> =>
    readSplits(from, 'banking77/split-500/*.csv', { input: 'text', expected: 'category' });
  // The list of labels is part of the task, however few rows are taken.
  const labels = Object.values(await read({ folder: source.folder })).flatMap((rows: Splits['test']) =>
    rows.map(({ expected }) => String(expected)),
  );
  return { ...(await read(source)), instructions: 'Classify the message.', choices: [...new Set(labels)].sort() };
}
