import { expect, test } from 'vitest';
import { printProgress } from './progress.ts';

function linesFor(isTTY: boolean): string[] {
  const lines: string[] = [];
  const report = printProgress({ isTTY, columns: 40, write: (text) => lines.push(text) });
  for (let step = 1; step <= 1000; step++) {
    report({ phase: 'download', name: 'owner/a-long-model-name', doneBytes: step * 1e5, totalBytes: 1e8 });
  }
  return lines;
}

test('writes a plain line per quarter to a log', () => {
  const line = (percent: number): string => `Downloading owner/a-long-model-name: ${percent}% of 100 MB\n`;
  expect(linesFor(false)).toEqual([0, 25, 50, 75, 100].map(line));
});

test('redraws one line that fits the terminal', () => {
  const lines = linesFor(true);
  expect(lines).toHaveLength(101);
  expect(lines.filter((line) => line.endsWith('\n'))).toEqual(['\r\x1b[KDownloading owner/a-lon: 100% of 100 MB\n']);
});
