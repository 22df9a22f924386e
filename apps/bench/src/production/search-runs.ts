import type { RunRecord, Store, StoreDocument } from '@ace/core';
import { type Random, seededRandom } from '../random.ts';

export const name = 'search';
export const smallTenant = ['small'];
export const firstDay = Date.parse('2026-01-01');
const periodMs = 30 * 86_400_000;
const batchSize = 100;
/** The small tenant, the rare word and the lessons that wait have as many runs in a store of any size. */
const few = 20;

function wordAt(rank: number): string {
  const random = seededRandom(`word ${rank}`);
  const letters = Array.from({ length: 2 + Math.log2(rank + 2) / 2 }, () => 97 + Math.floor(random() * 26));
  return String.fromCharCode(...letters);
}
const vocabulary = Array.from({ length: 20_000 }, (_, rank) => wordAt(rank));

/** By Zipf's law. */
function textOf(words: number, random: Random): string {
  return Array.from({ length: words }, () => vocabulary[Math.floor(vocabulary.length ** random()) - 1]).join(' ');
}

/** The other proposals are gone. */
const waits = (index: number, count: number): boolean => index % (count / few) === 2;

function proposalOf({ id: runId, scope, learning, createdAt }: RunRecord): StoreDocument {
  const id = learning.taught?.proposalIds[0] as string;
  const lesson = { runIds: [runId], operation: { type: 'add', content: `The lesson of ${runId}.` } };
  const teachings = [{ ...lesson, unconfirmed: [], isServed: false }];
  const state = { status: 'waiting', flags: ['every lesson is reviewed'], supportNeeded: 0, replaces: [] };
  const value = { id, scope, ...lesson, ...state, teachings, createdAt, updatedAt: createdAt };
  return { scope, kind: 'proposal', id, version: 1, value };
}

/** 70 words. One in ten has a score, and one in fifty made a proposal. */
function runAt(index: number, count: number, scope: string[], random: Random): RunRecord {
  const createdAt = new Date(firstDay + (index / count) * periodMs).toISOString();
  const planted = [
    random() < 0.5 ? 'refund' : 'invoice',
    random() < 0.5 && 'parcel',
    random() < 0.02 && 'kettle',
    index % (count / few) === 0 && 'zeppelin',
  ];
  const signal = waits(index, count) ? 0 : random();
  const signals = Number(signal < 0.1);
  const taught = { bulletIds: [], proposalIds: signal < 0.02 ? [`p-${index}`] : [], refusals: [] };
  const progress = { signals, reflectedSignals: signals, learnedSignals: signals, checks: [], attempts: 0 };
  return {
    id: `run-${index}`,
    scope,
    version: 1,
    userId: `user-${Math.floor(random() * (count / few))}`,
    input: `${textOf(20, random)} ${planted.filter(Boolean).join(' ')}, order A-${1_000_000 + index}`,
    output: textOf(45, random),
    outcome: 'completed',
    aliases: [],
    history: [],
    steps: [],
    feedback: signals ? [{ source: 'user', score: Number(signal >= 0.05), createdAt }] : [],
    learning: signals ? { ...progress, status: 'learned', taught } : { ...progress, status: 'none' },
    createdAt,
    updatedAt: new Date().toISOString(),
  };
}

/** Thirty days of four large tenants and a small one. */
export async function fill(store: Store, count: number): Promise<void> {
  const random = seededRandom('runs');
  for (let start = 0; start < count; start += batchSize) {
    const key = { name, scope: [`large-${(start / batchSize) % 4}`] };
    const runs = Array.from({ length: batchSize }, (_, at) => {
      const isSmall = (start + at) % (count / few) === 1;
      return runAt(start + at, count, isSmall ? smallTenant : key.scope, random);
    });
    for (const run of runs) if (run.scope === smallTenant) await store.writeRun(name, run);
    const { version } = await store.readPlaybook(key, 0);
    const commit = { expectedVersion: version, entries: [], votes: [], withdrawnVotes: [] };
    const documents = runs.filter((_, at) => waits(start + at, count)).map(proposalOf);
    await store.commit(key, { ...commit, documents, runs: runs.filter(({ scope }) => scope === key.scope) });
  }
}
