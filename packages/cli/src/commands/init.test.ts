import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli, temporaryFolder } from '../../test/run-cli.ts';
import { loadConfig } from '../config/load-config.ts';

test('writes a config that loads, and never overwrites one', async () => {
  const cwd = temporaryFolder();
  expect(await runCli(['init', '--name', 'it\'s "ours"'], { cwd })).toMatchObject({ code: 0 });
  const written = readFileSync(join(cwd, 'ace.config.ts'), 'utf8');
  expect(await loadConfig(undefined, cwd, {})).toMatchObject({ name: 'it\'s "ours"', store: join(cwd, 'ace.db') });

  expect(await runCli(['init'], { cwd })).toMatchObject({ code: 1, stderr: expect.stringContaining('exists already') });
  expect(readFileSync(join(cwd, 'ace.config.ts'), 'utf8')).toBe(written);
});

test('writes an .mts file in a CommonJS package', async () => {
  const cwd = temporaryFolder({ 'package.json': '{ "type": "commonjs" }' });
  expect(JSON.parse((await runCli(['init', '--json'], { cwd })).stdout)).toEqual({ path: 'ace.config.mts' });
});
