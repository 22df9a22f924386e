import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { type Source, sourceVariable } from './splits.ts';

/** Each task is a config for `ace train`, and the flags that go with it. */
export const tasks = {
  banking77: { about: "give a bank customer's message one of 77 labels", flags: [] },
  'banking77-ai-sdk': { about: 'the same, for an AI SDK classifier behind the middleware', flags: [] },
  mbpp: { about: 'write Python that passes its tests; this runs the code that the model writes', flags: [] },
  formula: { about: 'answer a finance question with a number', flags: ['--metric', 'numeric'] },
  finer: { about: 'tag four figures of a financial report', flags: ['--metric', 'list'] },
} satisfies Record<string, { about: string; flags: string[] }>;

export async function runTask(
  name: keyof typeof tasks,
  source: Source,
  { flags, cwd, nodeFlags, stdio }: { flags: string[]; cwd: string; nodeFlags: string[]; stdio: 'inherit' | 'ignore' },
): Promise<number> {
  const ace = fileURLToPath(new URL('../../node_modules/@ace/cli/bin/ace.js', import.meta.url));
  const config = fileURLToPath(new URL(`${name}.config.ts`, import.meta.url));
  const env = { ACE_MODEL: 'local', ...process.env, [sourceVariable]: JSON.stringify(source) };
  const command = [...nodeFlags, ace, 'train', '--config', config, ...tasks[name].flags, ...flags];
  const [status] = await once(spawn(process.execPath, command, { cwd, env, stdio }), 'exit');
  return status ?? 1;
}
