// Run as a process: agent.ts <folder> <'stall' | 'finish'>. Its model decides from the prompt alone.
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqliteStore } from '@ace/sql/sqlite';
import { generateText, stepCountIs, tool } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';
import { aiSdkTools } from '../src/hosts/ai-sdk.ts';
import { createProgress } from '../src/index.ts';
import { type Call, generating, type Request, type Result, resultsIn } from './mock-model.ts';

const [folder = '', mode] = process.argv.slice(2);
const store = sqliteStore(join(folder, 'ace.db'));
const progress = createProgress({
  name: 'coder',
  scope: ['shop'],
  store,
  verifiers: { files: ({ step }) => ({ passed: existsSync(join(folder, step.text)), reason: `Sought ${step.text}` }) },
});
await progress.features.define({ id: 'site', description: 'The site', verifier: 'files', steps: ['a', 'b', 'c'] });

const update = (...tasks: object[]): Call => ({ name: 'update_progress', input: { tasks } });

function* policy(briefing: string): Generator<Call> {
  const claim = update({ text: 'Ship', feature: 'site', status: 'completed' });
  const verify = { name: 'verify_feature', input: { feature: 'site' } };
  const open = briefing.split('## Tasks reported completed')[0] ?? '';
  let files = [...open.matchAll(/"Write (\w)"/g)].map(([, file]) => file);
  if (files.length > 0) {
    yield* [claim, verify, claim];
  } else {
    files = ['a', 'b', 'c'];
    yield update(...files.map((file) => ({ text: `Write ${file}`, status: 'next' })));
  }
  for (const file of files) {
    yield update({ text: `Write ${file}`, status: 'in-progress' });
    yield { name: 'write', input: { file } };
    yield update({ text: `Write ${file}`, status: 'completed' });
  }
  yield* [verify, claim];
}

let calls: Generator<Call> | undefined;
let results: Result[] = [];
function decide(request: Request): Call | undefined {
  results = resultsIn(request);
  calls ??= policy(String(request.prompt[0]?.content));
  return calls.next().value;
}

const write = tool({
  inputSchema: z.object({ file: z.string() }),
  async execute({ file }) {
    if (mode === 'stall' && file === 'b') {
      console.log(JSON.stringify('stalled'));
      await new Promise((resolve) => process.stdin.resume().on('end', resolve));
    }
    writeFileSync(join(folder, file), '', { flag: 'wx' });
    return `Wrote ${file}`;
  },
});

await generateText({
  model: new MockLanguageModelV4({ doGenerate: generating(decide) }),
  system: await progress.briefing(),
  prompt: 'Carry on.',
  tools: { write, ...aiSdkTools(progress.workerTools()) },
  stopWhen: stepCountIs(30),
});
console.log(JSON.stringify(results));
await store.close();
