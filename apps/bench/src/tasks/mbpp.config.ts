import { defineConfig } from '@ace/cli';
import { memoryStore } from '@ace/core';
import { z } from 'zod';
import { agentModelOf } from './agent-model.ts';
import { runPython } from './run-python.ts';
import { mapSplits, readSplits, sourceOfConfig } from './splits.ts';

interface Problem {
  input: string;
  tests: string[];
}

const instructions = 'Write Python that passes the tests. Reply with the function alone, in one code block.';
const testsSchema = z.object({ test_list: z.array(z.string()).min(1), test_setup_code: z.string().default('') });

const codeIn = (reply: string): string => /```(?:python|py)?\n(.*?)(?:```|$)/s.exec(reply)?.[1] ?? reply;

/** No solution is ever shown: the Reflector learns from the tests' output alone. */
export default defineConfig<Problem>(async (models) => {
  const model = agentModelOf(models);
  const splits = await readSplits(sourceOfConfig(), 'mbpp/split-500/*.jsonl', { input: 'text', expected: false });
  return {
    name: 'mbpp',
    store: memoryStore(),
    ...mapSplits(splits, ({ input, columns }) => {
      const { test_list: asserts, test_setup_code: setup } = testsSchema.parse(columns);
      return { input: [input, ...asserts].join('\n'), tests: [setup, ...asserts] };
    }),
    async generate({ input }, { ace, signal }) {
      const run = await ace.startRun({ input, instructions });
      const placed = (text: string, place: string): string =>
        run.playbookText && run.placement === place ? `${text}\n\n${run.playbookText}` : text;
      const request = { system: placed(instructions, 'system'), prompt: placed(input, 'user') };
      const { text, usage } = await model.generate({ role: 'generator', ...request, maxOutputTokens: 4096, signal });
      run.record({ type: 'model', usage });
      return codeIn(text);
    },
    async metric({ example, output }) {
      const { passed, output: comment } = await runPython(output, example.tests);
      return passed || { score: 0, comment };
    },
  };
});
