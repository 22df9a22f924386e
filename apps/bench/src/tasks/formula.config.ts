import { defineConfig } from '@ace/cli';
import { memoryStore } from '@ace/core';
import { mapSplits, readSplits, sourceOfConfig } from './splits.ts';

/** As in the paper, the formula that precedes the question is left out. */
function questionIn(context: string): string {
  const [start, end] = [context.indexOf('Question: '), context.lastIndexOf('. Answer:')];
  if (start < 0 || end < start) throw new Error('A Formula row must hold "Question: " and then ". Answer:".');
  return context.slice(start + 'Question: '.length, end).replace(/^"|"$/g, '');
}

export default defineConfig(async () => {
  const splits = await readSplits(sourceOfConfig(), 'finance/formula-*.jsonl', {
    input: 'context',
    expected: 'target',
  });
  return {
    name: 'formula',
    store: memoryStore(),
    instructions: 'Answer the finance question with a plain number, rounded to two decimal places.',
    ...mapSplits(splits, (row) => ({ ...row, input: questionIn(row.input) })),
  };
});
