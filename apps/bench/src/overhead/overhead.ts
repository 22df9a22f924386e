import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Ace, type AceOptions, createAce } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { percent } from '../random.ts';
import { axApp } from './ax-app.ts';
import { countBulletsSent, countQueriesWaitedFor, isFirstChunkHeld } from './checks.ts';
import { type Figures, sample } from './sample.ts';
import { type App, subjects } from './subjects.ts';
import { WatchedStore } from './watched-store.ts';
import { measureWhileLearning } from './while-learning.ts';
import { bullets, instructions } from './workload.ts';

const modes = ['generate', 'stream'] as const;
const selected = 20;
const hourMs = 3_600_000;

const ms = (value: number): number => Number(value.toFixed(2));

function addedTime(bare: Figures, { waitMs }: Figures): object {
  const added = waitMs - bare.waitMs;
  return { bare: ms(bare.waitMs), added: ms(added), share: percent(added / bare.waitMs) };
}

const isWithinReach = (bare: Figures, { waitMs }: Figures): boolean =>
  waitMs - bare.waitMs < Math.max(1, 0.05 * bare.waitMs);

export async function measureOverhead({ short = false, only }: { short?: boolean; only?: string }): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'ace-overhead-'));
  const store = sqliteStore(join(folder, 'ace.db'));
  const server = fork(join(import.meta.dirname, 'instant-server.ts'));
  try {
    const [origin] = await once(server, 'message', { signal: AbortSignal.timeout(60_000) });
    if (only !== 'learning') await measure(origin, new WatchedStore(store), short ? 6 : 450);
    if (only === 'idle' || (short && !only)) return;
    const rows = await measureWhileLearning(origin, store, short ? 1 : 5);
    console.log('Milliseconds for a call while learning runs in the same process. Reach: 2 at the median, 10 at 99%.');
    console.table(rows);
  } finally {
    server.kill();
    await store.close();
    await rm(folder, { recursive: true });
  }
}

async function measure(origin: string, watched: WatchedStore, rounds: number): Promise<void> {
  const misses: string[] = [];
  const model = { generate: () => Promise.reject(new Error('Runs without a signal must cost no model call.')) };
  function open(options: Partial<AceOptions> = {}): Ace {
    const ace = createAce({ name: 'overhead', model, store: watched.store, deadlineMs: 60_000, ...options });
    ace.on('error', ({ message }) => misses.push(message));
    return ace;
  }
  const [ace, selecting] = [open(), open({ select: { maxBullets: selected } })];
  const patient = open({ deadlineMs: hourMs, refreshMs: hourMs });
  await ace.playbook().apply(bullets.map((bullet) => ({ type: 'add', ...bullet })));
  // A process's first call for any user reads whether the scope has own lessons, and Mastra's calls name a user.
  const block = await patient.playbook().render({ userId: 'first-visitor' });

  async function expectBullets(name: string, app: App, expected: number, isRecorded: boolean): Promise<void> {
    const { endedRuns } = watched;
    const count = await countBulletsSent(origin, app);
    if (count !== expected) throw new Error(`${name} sent ${count} lessons, and should send ${expected}.`);
    await watched.settle(endedRuns + (isRecorded ? 1 : 0));
  }

  const [time, work]: [Record<string, object>, Record<string, object>] = [{}, {}];
  for (const [name, subject] of Object.entries(subjects)) {
    const arms = {
      bare: { app: subject(origin, instructions) },
      pasted: { app: subject(origin, `${instructions}\n\n${block}`) },
      wrapped: { app: subject(origin, instructions, ace), isRecorded: true },
      select: { app: subject(origin, instructions, selecting), isRecorded: true },
    };
    await expectBullets(name, arms.pasted.app, bullets.length, false);
    await expectBullets(name, arms.wrapped.app, bullets.length, true);
    await expectBullets(name, arms.select.app, selected, true);

    for (const mode of modes) {
      const row = `${name}, ${mode}`;
      const { bare, pasted, wrapped, select } = await sample(arms, mode, rounds, watched);
      const probe = subject(origin, instructions, patient);
      const waitedFor = await countQueriesWaitedFor(probe, mode, watched);
      const isHeld = mode === 'stream' && (await isFirstChunkHeld(origin, probe, watched));
      if (waitedFor > 0) misses.push(`${row} waits for the store.`);
      if (isHeld) misses.push(`${row} holds its first chunk.`);
      time[row] = {
        ...addedTime(bare, wrapped),
        'in reach': isWithinReach(bare, wrapped),
        'over pasted': ms(wrapped.waitMs - pasted.waitMs),
        'added with select': ms(select.waitMs - bare.waitMs),
      };
      work[row] = {
        'bare CPU': ms(bare.cpuMs),
        added: ms(wrapped.cpuMs - bare.cpuMs),
        'added with select': ms(select.cpuMs - bare.cpuMs),
        'background queries': Number(wrapped.storeCalls.toFixed(1)),
        'waited for': waitedFor,
        ...(mode === 'stream' && { 'first chunk held': isHeld }),
      };
    }
  }

  const ax = {
    bare: { app: axApp(origin, { hasPlaybook: false }) },
    applied: { app: axApp(origin, { hasPlaybook: true }) },
  };
  await expectBullets('Ax', ax.applied.app, bullets.length, false);
  for (const mode of modes) {
    const { bare, applied } = await sample(ax, mode, rounds, watched);
    time[`Ax, ${mode}`] = addedTime(bare, applied);
    work[`Ax, ${mode}`] = { 'bare CPU': ms(bare.cpuMs), added: ms(applied.cpuMs - bare.cpuMs) };
  }
  await Promise.all([ace, selecting, patient].map((each) => each.close()));

  console.log(`Milliseconds until the caller has its reply: medians of ${rounds} interleaved calls, on SQLite.`);
  console.log(`The block is ${bullets.length} lessons in ${block.length} characters. Reach: under 5%, or under 1 ms.`);
  console.log(`"Pasted" is the bare call with that block in its system text; "select" sends ${selected} lessons.`);
  console.table(time);
  console.log('Mean CPU milliseconds for a call, with its recording. Reach: no query waited for, no chunk held.');
  console.table(work);
  if (misses.length > 0) throw new Error([...new Set(misses)].join('\n'));
}
