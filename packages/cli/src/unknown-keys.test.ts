import { expect, test } from 'vitest';
import { runCli, temporaryFolder } from '../test/run-cli.ts';
import { readExamples } from './index.ts';

async function addWith(config: object): Promise<void> {
  const cwd = temporaryFolder({ 'ace.config.mjs': `export default ${JSON.stringify(config)}` });
  const { code, stderr } = await runCli(['add', 'Be brief.'], { cwd });
  if (code !== 0) throw new Error(stderr);
}

test.each<[string, string, (stray: object) => unknown]>([
  ['readExamples', 'inputs', (stray) => readExamples('rows.csv', stray)],
  ['the config', 'scopes', addWith],
])('%s refuses the key %s by name', async (_, key, call) => {
  await expect(async () => call({ [key]: 1 })).rejects.toThrow(`"${key}"`);
});
