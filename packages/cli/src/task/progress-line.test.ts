import { expect, test } from 'vitest';
import { progressLine } from './progress-line.ts';

function open(isTTY: boolean) {
  const written: string[] = [];
  let time = 0;
  const line = progressLine({ isTTY, write: (text) => written.push(text) }, () => time);
  function row(done: number, seconds: number, replayedCalls = 0): void {
    time += seconds * 1000;
    const usage = { generator: { calls: done, inputTokens: 90 * done, outputTokens: 10 * done } };
    line.update({ phase: 'training', done, total: 100, rowsLeft: 100 - done, usage, replayedCalls });
  }
  return { written, line, row };
}

test('replayed rows do not count towards the time left', () => {
  const { written, line, row } = open(true);
  for (let done = 1; done <= 50; done += 1) row(done, 0.001, done);
  expect(written.at(-1)).not.toContain('left');
  row(51, 10, 50);
  line.output.write('warning\n');
  expect(written.slice(-3)).toEqual([
    '\r\x1b[Ktraining 51/100, 51 calls, 5,100 tokens, about 8 min left',
    '\r\x1b[K',
    'warning\n',
  ]);
});

test('a log gets few lines', () => {
  const { written, row } = open(false);
  for (let done = 1; done <= 100; done += 1) row(done, 1);
  expect(written.map((text) => /^training (\d+)\/100, .*\n$/.exec(text)?.[1])).toEqual(['30', '60', '90', '100']);
});
