import { type Ace, type AceError, createAce, type Store } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import type { Case } from './case.ts';

async function withAce(file: string, work: (ace: Ace, store: Store) => Promise<void>): Promise<void> {
  const store = sqliteStore(file);
  const ace = createAce({ name: 'stalls', store, learning: 'external', deadlineMs: 60_000 });
  const errors: AceError[] = [];
  ace.on('error', (error) => errors.push(error));
  await work(ace, store);
  await ace.close();
  await store.close();
  if (errors[0]) throw new Error(`There were ${errors.length} errors. The first: ${errors[0].message}`);
}

export const floodCases: Case[] = [
  {
    name: 'feedback at once, SQLite',
    run: ({ short, file, watch }) =>
      withAce(file, async (ace, store) => {
        const ids = Array.from({ length: short ? 2000 : 25_000 }, (_, index) => `run-${index}`);
        for (const id of ids) await ace.record({ id, input: `Where is order ${id}?`, output: 'It has shipped.' });
        await watch(() => Promise.all(ids.map((id) => ace.feedback(id, { score: 0, comment: 'It has not shipped.' }))));
        const pending = await store.countRuns(ace.name, { status: 'pending' });
        if (pending !== ids.length) throw new Error(`${pending} of ${ids.length} runs got their feedback.`);
      }),
  },
  {
    name: 'runs that end at once, SQLite',
    run: ({ short, file, watch }) =>
      withAce(file, async (ace, store) => {
        const inputs = Array.from({ length: short ? 1200 : 5000 }, (_, index) => `Where is order ${index}?`);
        const runs = await Promise.all(inputs.map((input) => ace.startRun({ input })));
        await watch(async () => {
          await Promise.all(runs.map((run) => run.end({ output: 'It has shipped.' })));
          await ace.flush();
        });
        const stored = await store.countRuns(ace.name, {});
        if (stored !== runs.length) throw new Error(`${stored} of ${runs.length} runs were stored.`);
      }),
  },
];
