import { chmodSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Ace, createAce } from '@ace/core';
import { expect, test } from 'vitest';
import { raceApps, runApp, startApp } from '../../test/start-app.ts';
import { openStore, temporaryFile } from '../../test/temporary-files.ts';

interface Flushed {
  learned: string[];
  errors: string[];
}

const greeting = 'Greet the customer by name.';
const lesson = 'Refunds over $500 need a manager.';
const nothing: Flushed = { learned: [], errors: [] };

function openAce(file: string): Ace {
  return createAce({ name: 'support', store: openStore(file), learning: 'external', refreshMs: 0 });
}

/** A store with one bullet, which the app's Reflector finds helpful in every run. */
async function seed(): Promise<{ file: string; ace: Ace }> {
  const file = temporaryFile();
  const ace = openAce(file);
  await ace.playbook().apply([{ type: 'add', content: greeting }]);
  return { file, ace };
}

async function expectLearnedOnce(ace: Ace, runIds: string[]): Promise<void> {
  const { bullets } = await ace.playbook().get();
  expect(bullets.map(({ content }) => content)).toEqual([greeting, lesson]);
  expect(bullets[0]?.helpful).toBe(runIds.length);
  const votes = await ace.playbook().votes(bullets[0]?.id ?? '');
  expect(votes.map(({ runId }) => runId).sort()).toEqual(runIds.toSorted());
  expect(await ace.runs.list({ status: 'learned' })).toHaveLength(runIds.length);
}

test('two processes that make 25 adds and 25 votes each give 50 and 50', async () => {
  const { file, ace } = await seed();
  await raceApps('add-and-vote', file, ['a', 'b']);
  const [voted, ...added] = (await ace.playbook().get()).bullets;
  expect({ adds: new Set(added.map(({ id }) => id)).size, votes: voted?.helpful }).toEqual({ adds: 50, votes: 50 });
});

test('six processes create one file at once', async () => {
  const file = temporaryFile();
  await raceApps('add', file, ['1', '2', '3', '4', '5', '6']);
  expect((await openAce(file).playbook().get()).bullets).toHaveLength(6);
});

test('feedback acknowledged just before a SIGKILL is learned exactly once', async () => {
  const { file, ace } = await seed();
  const crashing = startApp('feedback-then-crash', file);
  const runIds = await crashing.read<string[]>();
  await crashing.ended('SIGKILL');
  expect(await runApp('flush', file)).toEqual({ learned: runIds, errors: [] });
  expect(await runApp('flush-later', file)).toEqual(nothing);
  await expectLearnedOnce(ace, runIds);
});

test('runs whose learner was killed halfway are learned exactly once', async () => {
  const { file, ace } = await seed();
  const runIds = await runApp<string[]>('feedback', file, '3');
  const killed = startApp('flush', file, 'stalling');
  await killed.read();
  killed.kill();
  await killed.ended('SIGKILL');
  expect(await runApp('flush-later', file)).toEqual({ learned: runIds, errors: [] });
  await expectLearnedOnce(ace, runIds);
});

test('two processes that flush the same runs count each vote once', async () => {
  const { file, ace } = await seed();
  const runIds = await runApp<string[]>('feedback', file, '40');
  const apps = await raceApps('flush-together', file, ['a', 'b']);
  const reports = await Promise.all(apps.map((app) => app.read<Flushed>()));
  expect(reports.flatMap(({ learned }) => learned).sort()).toEqual(runIds.toSorted());
  await expectLearnedOnce(ace, runIds);
});

test('a slow process adds nothing to runs that another has learned meanwhile', async () => {
  const { file, ace } = await seed();
  const runIds = await runApp<string[]>('feedback', file, '3');
  const slow = startApp('flush', file, 'stalling');
  await slow.read();
  expect(await runApp('flush-later', file)).toEqual({ learned: runIds, errors: [] });
  slow.resume();
  expect(await slow.read()).toEqual(nothing);
  await slow.ended();
  await expectLearnedOnce(ace, runIds);
});

test('a process that never calls close exits by itself, even with learning still to do', async () => {
  const file = temporaryFile();
  await startApp('feedback', file, '1').ended(0);
  expect(await openAce(file).runs.list({ status: 'pending' })).toHaveLength(1);
});

test('after a crash and a restart, a run is shown what was learned', async () => {
  const file = temporaryFile();
  await startApp('feedback-then-crash', file).ended('SIGKILL');
  await runApp('flush', file);
  expect(await runApp('render', file)).toContain(`- ${lesson}`);
});

test.skipIf(process.platform === 'win32').each(['file', 'folder'])('a read-only %s is explained', async (kind) => {
  const file = temporaryFile();
  if (kind === 'file') writeFileSync(file, '', { mode: 0o444 });
  chmodSync(dirname(file), kind === 'file' ? 0o777 : 0o555);
  expect(await runApp('open-unprivileged', file)).toEqual({
    code: 'store-failed',
    message: expect.stringContaining(`${file} is not writable`),
  });
});

test('a store that cannot be opened costs a run its playbook, and nothing more', async () => {
  const file = temporaryFile();
  mkdirSync(file);
  const ace = openAce(file);
  const errors: string[] = [];
  ace.on('error', ({ message }) => errors.push(message));
  expect((await ace.startRun({ input: 'Hello.' })).playbookText).toBe('');
  expect(errors).toEqual([expect.stringContaining('is a directory')]);
});
