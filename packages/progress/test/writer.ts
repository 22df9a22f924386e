// Run as a process: writer.ts <folder> <label>. It starts when its input ends, and prints how many races it lost.
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { sqliteStore } from '@ace/sql/sqlite';
import { createProgress } from '../src/index.ts';

const [folder = '', agent = ''] = process.argv.slice(2);
const store = sqliteStore(join(folder, 'ace.db'));
const write = store.writeDocuments.bind(store);
let lost = 0;
let gate: Promise<unknown> | undefined;
// Each has read before either writes, so there is a real race even on one core.
store.writeDocuments = async (name, documents) => {
  if (!gate) console.log(JSON.stringify('ready'));
  gate ??= text(process.stdin);
  await gate;
  const isWritten = await write(name, documents);
  if (!isWritten) lost += 1;
  return isWritten;
};

const progress = createProgress({ name: 'coder', scope: ['shop'], store });
for (let index = 0; index < 30; index += 1) {
  const [task] = await progress.update({ agent, tasks: [{ text: `${agent} ${index}`, status: 'in-progress' }] });
  await progress.update({ agent, summary: `${agent} ${index}`, tasks: [{ id: task?.id, status: 'completed' }] });
  const step = agent === 'left' ? 1 : 2;
  await progress.features.recordVerdict('login', { revision: 1, step, verifier: agent, passed: true });
}
console.log(lost);
await store.close();
