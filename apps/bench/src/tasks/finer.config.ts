import { defineConfig } from '@ace/cli';
import { memoryStore } from '@ace/core';
import { mapSplits, readSplits, sourceOfConfig } from './splits.ts';

/** Every row opens with the same list of tags. As instructions it is cached, and does not drown the search for lessons. */
export default defineConfig(async () => {
  const splits = await readSplits(sourceOfConfig(), 'finance/finer-*.jsonl', { input: 'context', expected: 'target' });
  const [instructions = ''] = splits.examples[0]?.input.split('\n1. ') ?? [];
  const questionsIn = (context: string): string => {
    if (context.startsWith(`${instructions}\n1. `)) return context.slice(instructions.length + 1);
    throw new Error('Every FiNER row must hold the same instructions, and then its questions from "1." on.');
  };
  return {
    name: 'finer',
    store: memoryStore(),
    instructions,
    ...mapSplits(splits, (row) => ({ ...row, input: questionsIn(row.input) })),
  };
});
