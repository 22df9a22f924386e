import { DatabaseSync } from 'node:sqlite';
import type { Store } from '@ace/core';
import { expect, test, vi } from 'vitest';
import {
  block,
  commit,
  entry,
  erasure,
  key,
  longOpening,
  name,
  revision,
  run,
  vote,
} from '../../../core/src/testing/conformance/records.ts';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';

const later = '2031-01-01T00:00:00.000Z';
const latest = '2032-01-01T00:00:00.000Z';

function planOf(database: DatabaseSync, statement: string): string[] {
  const steps = database.prepare(`explain query plan ${statement}`).all();
  return steps
    .map(({ detail }) => String(detail))
    .filter((step) => /^(SCAN (?!\d+-ROW VALUES|CONSTANT ROW)|SEARCH|USE TEMP)/.test(step));
}

/** The steps of every statement that `action` runs. */
async function plansOf(action: (store: Store) => Promise<unknown>): Promise<string[]> {
  const file = temporaryFile();
  const first = run('run', { ...longOpening(20), block: block('first'), aliases: ['alias'] });
  await openStore(file).commit(key, commit(0, { runs: [first] }));
  // Another connection, which has yet to prepare its statements.
  const store = openStore(file);
  await store.reserveNumbers(name, 0);
  const prepare = vi.spyOn(DatabaseSync.prototype, 'prepare');
  await action(store);
  const statements = prepare.mock.calls.map(([statement]) => statement);
  prepare.mockRestore();
  const database = openDirectly(file);
  // That table has one row.
  return statements.flatMap((statement) => planOf(database, statement)).filter((step) => step !== 'SCAN ace_format');
}

const lookups: [description: string, lookup: string, action: (store: Store) => Promise<unknown>][] = [
  ['changes', '(name=? AND scope=? AND version>?)', (store) => store.readPlaybook(key, 1)],
  ['history', '(name=? AND scope=? AND revision>?)', (store) => store.readHistory(key, { after: 1 })],
  ["a bullet's votes", '(name=? AND bullet_id=? AND scope=?)', (store) => store.readVotes(key, { bulletId: 'a' })],
  [
    "ballots' votes",
    'scope=? AND ballot=?)',
    (store) => store.readVotes(key, { ballots: Array.from('abcdefghijklmnop') }),
  ],
  [
    'vectors',
    'bullet_id=? AND embedder_id=?)',
    (store) => store.readVectors(key, 'model', Array.from('abcdefghijklmnop')),
  ],
  ['a run', '(name=? AND scope=? AND alias=?)', (store) => store.readRun(key, 'alias')],
  ["a run's pieces", '(name=? AND hash=?)', (store) => store.readRun(key, 'run')],
  ['runs', 'ace_runs_by_name', (store) => store.listRuns(name, { limit: 1 })],
  ["a scope's runs", 'ace_runs_by_scope ', (store) => store.listRuns(name, { scope: [], limit: 1 })],
  ['failed runs', 'ace_runs_by_status', (store) => store.listRuns(name, { status: 'failed', limit: 1 })],
  [
    "a scope's failed runs",
    'scope=? AND status=?)',
    (store) => store.listRuns(name, { scope: [], status: 'failed', limit: 1 }),
  ],
  ["a user's runs", '(name=? AND user_id=?)', (store) => store.listRuns(name, { userId: 'ann', limit: 1 })],
  [
    'the number of failed runs',
    'COVERING INDEX ace_runs_by_status',
    (store) => store.countRuns(name, { scope: [], includeBelow: true, status: 'failed' }),
  ],
  ['a document', 'kind=? AND id=?)', (store) => store.readDocument(key, 'note', 'a')],
  [
    'documents',
    '(name=? AND kind=? AND id>?)',
    (store) => store.listDocuments(name, { kind: 'note', after: 'a', limit: 1 }),
  ],
  [
    "a scope's documents",
    '(name=? AND scope=? AND kind=?',
    (store) => store.listDocuments(name, { kind: 'note', scope: [], after: 'a', before: 'b', limit: 1 }),
  ],
  ['ready runs', 'ace_runs_by_ready', (store) => store.listPendingRuns(name, { by: 'readyAt', until: 1, limit: 1 })],
  ['due runs', 'ace_runs_by_due', (store) => store.listPendingRuns(name, { by: 'dueAt', until: 1, limit: 1 })],
  ['expired runs', '(name=? AND updated_at<?)', (store) => store.expireRuns(name, later)],
];

test.each(lookups)('finding %s neither scans nor sorts', async (_, lookup, action) => {
  const steps = await plansOf(action);
  expect(steps).toContainEqual(expect.stringContaining(lookup));
  expect(steps.filter((step) => !step.startsWith('SEARCH'))).toEqual([]);
});

test('a commit finds every row by its whole key', async () => {
  const steps = await plansOf((store) =>
    store.commit(
      key,
      commit(1, {
        entries: [entry('a'), entry('b', { status: 'retired' })],
        revision: revision(1, [entry('a')], { runIds: ['run'] }),
        withdrawnVotes: [vote('a', 'run:run')],
        votes: [vote('a', 'run:run')],
        runs: [run('run', { ...longOpening(20, 'other'), version: 2, block: block('second'), aliases: ['another'] })],
      }),
    ),
  );
  const wholeKey = /^SEARCH (ace_playbooks .*scope=\?|.*\b(id|rowid|run_sequence|bullet_id|ballot|hash)=\?)\)$/;
  expect(steps.length).toBeGreaterThan(5);
  expect(steps.filter((step) => !wholeKey.test(step))).toEqual([]);
});

test("listing and counting within a tenant read no other tenant's rows", async () => {
  const within = { scope: ['acme'], includeBelow: true };
  const steps = await plansOf(async (store) => {
    await store.listRuns(name, { ...within, limit: 1 });
    await store.listRuns(name, { ...within, status: 'learned', limit: 1 });
    await store.countRuns(name, { ...within, status: 'failed' });
  });
  expect(steps.length).toBeGreaterThan(4);
  expect(steps.filter((step) => !/^SEARCH .*\b(scope|rowid)[=>]|^USE TEMP/.test(step))).toEqual([]);
});

test("erasing reads no other tenant's rows", async () => {
  const ids = Array.from('abcdefghijklmnop');
  const erase = erasure({ runIds: ids, entryIds: ids, textIds: ids, revisions: [revision(1)] });
  const steps = await plansOf(async (store) => {
    const runs = [run('shown', { ...longOpening(20), scope: ['acme'], block: block('shown') })];
    await store.commit({ name, scope: ['acme'] }, commit(0, { runs, erase }));
    await store.deleteScope({ name, scope: ['acme'] });
  });
  expect(steps.length).toBeGreaterThan(15);
  expect(
    steps.filter(
      (step) => !/^SEARCH .*\b(scope|id|hash|bullet_id|block_id|rowid|run_sequence)[=>]|^USE TEMP/.test(step),
    ),
  ).toEqual([]);
});

test('a block is stored once, and deleted with its last run', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  const shared = block('shared');
  await store.commit(key, commit(0, { runs: ['a', 'b', 'c'].map((id) => run(id, { block: shared })) }));
  await store.writeRun(name, run('d', { scope: ['acme'], block: shared, updatedAt: later }));
  await store.writeRun(name, run('a', { version: 2, block: shared }));
  await store.writeRun(name, run('b', { version: 2, block: block('replaced') }));
  await store.writeRun(name, run('b', { version: 3 }));
  const database = openDirectly(file);
  const blocks = (): unknown[] => database.prepare('select id, run_count from ace_blocks').all();
  expect(blocks()).toEqual([{ id: 'shared', run_count: 3 }]);
  expect(database.prepare('select id from ace_runs where instr(record, ?)').all(shared.text)).toEqual([]);

  await store.expireRuns(name, later);
  expect(blocks()).toEqual([{ id: 'shared', run_count: 1 }]);
  await store.expireRuns(name, latest);
  expect(blocks()).toEqual([]);
});

test('a list of runs reads a block that they share once, and survives one that is lost', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  await store.commit(key, commit(0, { runs: ['a', 'b'].map((id) => run(id, { block: block('shared') })) }));
  const [newer, older] = await store.listRuns(name, { limit: 2 });
  expect(newer?.block).toEqual(block('shared'));
  expect(newer?.block).toBe(older?.block);
  openDirectly(file).exec('delete from ace_blocks');
  expect(await store.listRuns(name, { limit: 2 })).toEqual([run('b'), run('a')]);
});

test('a commit that fails halfway leaves nothing', async () => {
  const store = openStore(temporaryFile());
  await store.commit(key, commit(0, { revision: revision(1) }));
  const repeated = commit(1, { entries: [entry('a')], runs: [run('run')], revision: revision(1) });
  await expect(store.commit(key, repeated)).rejects.toMatchObject({ code: 'store-failed' });
  expect(await store.readPlaybook(key, 0)).toEqual({ version: 1, revision: 1, entries: [] });
  expect(await store.readRun(key, 'run')).toBeUndefined();
});
