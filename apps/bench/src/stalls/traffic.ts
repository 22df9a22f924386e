import { setTimeout as sleep } from 'node:timers/promises';
import { type Ace, type AceOptions, createAce, type Store } from '@ace/core';

export const name = 'stalls';
const rule = 'Greet the customer by name.';
const scope = ['live'];

/** An app with one rule, which each of its requests must be served. */
export async function openApp(store: Store, options: Partial<AceOptions> = {}): Promise<Ace> {
  const ace = createAce({ name, store, learning: 'external', deadlineMs: 60_000, ...options });
  await ace.playbook().apply([{ type: 'add', content: rule }]);
  return ace;
}

/** Does `work` while the app answers up to 50 requests a second. It throws if one is lost, or an error is emitted. */
export async function underTraffic(ace: Ace, store: Store, work: () => Promise<unknown>): Promise<void> {
  const problems: string[] = [];
  const stopListening = ace.on('error', ({ message }) => problems.push(message));
  const ends: Promise<unknown>[] = [];
  let isDone = false;
  async function serve(): Promise<void> {
    for (; !isDone; await sleep(20)) {
      const run = await ace.startRun({ input: 'Where is my parcel?', scope, userId: `visitor-${ends.length}` });
      if (!run.playbookText.includes(rule)) problems.push('A request went without the playbook.');
      ends.push(run.end({ output: 'On its way.' }));
    }
  }
  await Promise.all([serve(), work().finally(() => (isDone = true))]);
  await Promise.all(ends);
  await ace.runs.list({ limit: 1 });
  stopListening();
  const stored = await store.countRuns(name, { scope });
  if (stored !== ends.length) problems.push(`${stored} of ${ends.length} new runs are stored.`);
  for (const [problem, all] of Map.groupBy(problems, String)) throw new Error(`${problem} (${all.length} times)`);
}
