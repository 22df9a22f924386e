import { execFileSync } from 'node:child_process';
import type { Ace, Model, RunRecord, Store } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { searchFirst } from '../search-first.ts';
import type { Case } from './case.ts';
import { name, openApp, underTraffic } from './traffic.ts';

const marker = 'zqmarker';
const lesson = `Refunds need ${marker}.`;
const tenant = ['acme'];
const dayMs = 86_400_000;

const model: Model = {
  generate: async ({ role }) => ({
    text: JSON.stringify(
      role === 'curator' ? { operations: [{ type: 'add', content: lesson }] } : { key_insight: lesson },
    ),
  }),
};

interface Crowd {
  scope: string[];
  fieldsOf(index: number): Partial<RunRecord>;
}

/** One run teaches a lesson. Then come the others, as copies of a real run of 1.5 kB whose block lists that lesson. */
async function fill(ace: Ace, store: Store, count: number, { scope, fieldsOf }: Crowd): Promise<void> {
  const feedback = { score: 0, comment: lesson, trusted: true };
  await ace.learn([{ id: 'teacher', input: marker, output: 'No.', feedback, scope, userId: 'teacher' }]);
  const first = await ace.startRun({ input: 'More words. '.repeat(40), scope });
  await first.end({ output: 'More words. '.repeat(60) });
  const template = await ace.runs.get(first.id, { scope });
  if (!template?.block?.text.includes(marker)) throw new Error('The lesson is not in the block.');
  for (let start = 0; start < count; start += 1000) {
    const runs = Array.from({ length: 1000 }, (_, offset): RunRecord => {
      const index = start + offset;
      const ids = { id: crypto.randomUUID(), aliases: [crypto.randomUUID()], userId: `user-${index % 10_000}` };
      return { ...template, ...ids, version: 1, ...fieldsOf(index) };
    });
    const { version } = await store.readPlaybook({ name, scope }, 0);
    await store.commit({ name, scope }, { expectedVersion: version, runs, entries: [], votes: [], withdrawnVotes: [] });
  }
  // A search indexes them, so that there are terms to erase too.
  await searchFirst(ace);
}

interface Erasing extends Partial<Crowd> {
  work(ace: Ace): Promise<unknown>;
  /** The share of the crowd that stays. */
  kept: number;
  /** Retention leaves the lesson. */
  keepsText?: boolean;
}

function erasing(title: string, { scope = [], fieldsOf = () => ({}), work, kept, keepsText }: Erasing): Case {
  return {
    name: `${title}, SQLite`,
    async run({ short, file, watch }) {
      const count = short ? 6000 : 75_000;
      const store = sqliteStore(file);
      const ace = await openApp(store, { model });
      try {
        await fill(ace, store, count, { scope, fieldsOf });
        await watch(() => underTraffic(ace, store, () => work(ace)));
        // The two runs that were really made may stay too.
        const extra = (await store.countRuns(name, { scope })) - count * kept;
        if (extra < 0 || extra > 2) throw new Error(`After "${title}", the number of runs is off by ${extra}.`);
        // In another process, since closing the file here would drop the store's locks.
        const search = `cat "$0" "$0-wal" | grep -a -c ${marker} || true`;
        const isLeft = Number(execFileSync('sh', ['-c', search, file], { encoding: 'utf8' })) > 0;
        if (isLeft !== !!keepsText) throw new Error(`After "${title}", the lesson is ${isLeft ? 'left' : 'gone'}.`);
      } finally {
        await ace.close();
        await store.close();
      }
    },
  };
}

/** The first look for work sweeps. */
async function sweep(ace: Ace): Promise<void> {
  const { errors } = await ace.flush();
  if (errors[0]) throw errors[0];
}

export const erasingCases: Case[] = [
  erasing('forget a user', { work: (ace) => ace.forget({ userId: 'teacher' }), kept: 1 }),
  erasing('forget a user who has a third of the runs', {
    fieldsOf: (index) => (index % 3 === 0 ? { userId: 'teacher', input: marker } : {}),
    work: (ace) => ace.forget({ userId: 'teacher' }),
    kept: 2 / 3,
  }),
  erasing('forget a run', { work: (ace) => ace.forget({ runId: 'teacher' }), kept: 1 }),
  erasing('forget a scope', { scope: tenant, work: (ace) => ace.forget({ scope: tenant }), kept: 0 }),
  erasing('retention', {
    fieldsOf: () => ({ updatedAt: new Date(Date.now() - 40 * dayMs).toISOString() }),
    work: sweep,
    kept: 0,
    keepsText: true,
  }),
];
