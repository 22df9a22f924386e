import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { scriptedModel } from '@ace/core/testing';
import { openModels, serveModel } from 'demo-kit';
import { expect, it, onTestFinished } from 'vitest';
import { trainBanking77 } from './banking77.ts';
import { readBanking77 } from './banking77-data.ts';
import { describeTraining } from './report.ts';

const clean = 'text,category\n"A fee, again",fees\n"Lost\nit",lost\n';

function dataFolder(train: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'ace-bench-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const split = join(folder, 'banking77', 'split-500');
  mkdirSync(split, { recursive: true });
  for (const [name, text] of Object.entries({ train, val: clean, test: clean }))
    writeFileSync(join(split, `${name}.csv`), text);
  return folder;
}

it('reads a file with a byte-order mark, capitals in its header and blank rows', () => {
  const { train, validation } = readBanking77(
    dataFolder(`\ufeff${clean.replace('text,category', 'Text,CATEGORY\n,\n')}`),
  );
  expect(train).toEqual(validation);
  expect(train[1]).toEqual({ input: 'Lost\nit', expected: 'lost' });
});

it.each([
  ['text;category\nA fee;fees\n', 'with commas between columns'],
  ['text,category\nA fee,\n', 'Row 1 lacks'],
  ['text,category\n', 'no rows'],
])('names what is wrong with %j', (train, message) => {
  expect(() => readBanking77(dataFolder(train))).toThrow(message);
});

it('trains the classifier through the middleware', async () => {
  const endpoint = await serveModel({
    generate: async ({ prompt }) => ({
      text: JSON.stringify({ answer: /^Lost.*- Answer lost/s.test(prompt) ? 'lost' : 'fees' }),
    }),
  });
  onTestFinished(endpoint.close);
  const { languageModel } = await openModels({ model: 'openai:pupil', baseUrl: endpoint.baseURL });
  const learner = scriptedModel({
    reflector: { key_insight: 'Answer lost when it is lost.' },
    curator: { operations: [{ type: 'add', content: 'Answer lost when it is lost.' }] },
  });
  const report = await trainBanking77({ languageModel, learner, isLocal: true }, readBanking77(dataFolder(clean)), {
    skipTest: false,
  });
  expect(describeTraining(report)).toMatch(/Test before: 50\.0%.*Test after: +100\.0%.*reflector: 1 calls/s);
});
