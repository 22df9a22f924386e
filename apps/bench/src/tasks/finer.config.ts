import { defineConfig } from '@ace/cli';
import { memoryStore } from '@ace/core';
import { mapSplits, readSplits, sourceOfConfig } from './splits.ts';

const firstQuestion = '\n1. ';
/** The files list the tags in different orders. */
const wordsIn = (text: string): string => (text.match(/\w+/g) ?? []).sort().join();

/** Every row opens with the same list of tags. As instructions it is cached, and does not drown the search for lessons. */
export default defineConfig(async () => {
  const splits = await readSplits(sourceOfConfig(), 'finance/finer-*.jsonl', { input: 'context', expected: 'target' });
  const [instructions = ''] = splits.examples[0]?.input.split(firstQuestion) ?? [];
  const questionsIn = (context: string): string => {
    const start = context.indexOf(firstQuestion);
    if (start >= 0 && wordsIn(context.slice(0, start)) === wordsIn(instructions)) return context.slice(start + 1);
    throw new Error('Every FiNER row must list the same tags, and then its questions from "1." on.');
  };
  return {
    name: 'finer',
    store: memoryStore(),
    instructions,
    ...mapSplits(splits, (row) => ({ ...row, input: questionsIn(row.input) })),
  };
});
