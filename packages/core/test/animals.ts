import type { Ace, Example, ModelRequest } from '../src/index.ts';

export const rows = (...animals: string[]): Example[] =>
  animals.map((input) => ({ input, expected: `The ${input} is called ${input}kin.` }));

/** An agent that knows only what its block says. */
export async function generate({ input }: Example, { ace }: { ace: Ace }): Promise<string> {
  const run = await ace.startRun({ input });
  const output =
    run.playbookText
      .split('\n')
      .findLast((line) => line.includes(input))
      ?.slice(2) ?? 'No idea.';
  run.record({ type: 'model', text: output, usage: { inputTokens: 10, outputTokens: 2 } });
  await run.end({ output });
  return output;
}

export const metric = ({ example, output }: { example: Example; output: string }): boolean =>
  output === example.expected;

export const reflector = ({ prompt }: ModelRequest): { key_insight: string | undefined } => ({
  key_insight: /expected output "(.*)"/.exec(prompt)?.[1],
});

export const manyAnimals = (count: number): Example[] =>
  rows(...Array.from({ length: count }, (_, index) => `bug${String.fromCharCode(97 + index)}x`));
