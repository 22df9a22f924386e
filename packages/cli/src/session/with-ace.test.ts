import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/run-cli.ts';
import { describeFailure } from '../shared/errors.ts';
import { type ModelOptions, smallModelDefaults } from '../shared/model-options.ts';
import { describeStore } from './open-store.ts';
import { withAce } from './with-ace.ts';

function optionsFor(options: ModelOptions, config = '{}') {
  const cwd = temporaryFolder({ 'ace.config.mjs': `export default ${config}` });
  const silent = { write: () => undefined };
  const io = { cwd, stdout: silent, stderr: silent, stdin: Readable.from([]), interrupted: () => AbortSignal.abort() };
  return withAce(io, options, { create: true, roles: ['curator'] }, async ({ aceOptions }) => aceOptions);
}

test('a local model brings the defaults for small models, under the config and the flags', async () => {
  const model = 'local:owner/model';
  expect(await optionsFor({ model })).toMatchObject({
    ...smallModelDefaults,
    embedder: { id: expect.stringMatching(/^local:/) },
  });
  const changed = await optionsFor(
    { model, select: 'all', embedder: 'none', concurrency: 3 },
    '{ prompts: "full", concurrency: 2 }',
  );
  expect(changed).toMatchObject({ prompts: 'full', concurrency: 3, select: undefined, embedder: undefined });
});

test("a config's change to one prompt leaves a local model on the compact set", async () => {
  const { prompts } = await optionsFor({ model: 'local:owner/model' }, '{ prompts: { reflector: "In German." } }');
  expect(prompts).toEqual({ base: 'compact', reflector: 'In German.' });
});

test('--max-answer-tokens limits the agent, and no other role', async () => {
  const echo = '{ model: { generate: async (request) => ({ text: String(request.maxOutputTokens) }) } }';
  const { model } = await optionsFor({ maxAnswerTokens: 16 }, echo);
  const ask = (role: string) => model?.generate({ role, system: '', prompt: '', maxOutputTokens: 400 });
  expect([await ask('generator'), await ask('curator')]).toEqual([{ text: '16' }, { text: '400' }]);
});

test('says what is missing', async () => {
  await expect(optionsFor({})).rejects.toThrow('There is no model for the curator. Pass --model');
  const absent = new Error("Cannot find package 'openai' imported from /app");
  expect(describeFailure(absent)).toMatch(/needs the package openai, .*@ace\/cli\.$/);
  const ours = new Error("Cannot find package '@ace/openai' imported from /app");
  expect(describeFailure(ours)).toMatch(/needs the package @ace\/openai, .*tarball.*registry is someone else's/);
});

test("a store's description holds no password", () => {
  expect(describeStore('postgres://app:secret@db:5432/app?password=secret')).toBe('postgres://db:5432/app');
});
