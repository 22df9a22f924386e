import { createAce, type RunRecord, type Store } from '@ace/core';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  block,
  commit,
  erasure,
  key,
  learning,
  longOpening,
  longStep,
  mustWrite,
  name,
  range,
  run,
} from '../../../core/src/testing/conformance/records.ts';
import { backToFormat1 } from '../../test/format-1.ts';
import { bytesHeld, bytesSent } from '../../test/measure-bytes.ts';
import { password } from '../../test/postgres-server.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();
const opening = longOpening(40);
const steps = range(100).map((index) => longStep(`${index}`));
const aliases = range(200).map((index) => `response-${String(index).repeat(10)}`);
const long = run('run', { ...longOpening(200), input: 'A long question. '.repeat(400), steps, aliases });

test.each<[string, Partial<RunRecord>, number]>([
  ['changing a small field', { learning: learning('learned') }, 1000],
  ['adding a step', { steps: [...steps, longStep('new')] }, 10_000],
  ['replacing a step', { steps: steps.with(50, longStep('new')) }, 10_000],
  ['removing a step', { steps: steps.toSpliced(20, 1) }, 6000],
  ['adding an alias past the limit', { aliases: [...aliases.slice(1), 'new'] }, 8000],
])('%s does not send the rest of a long run again', async (_, change, most) => {
  const store = openPostgres(server.url);
  expect(await bytesSent(() => mustWrite(store, long))).toBeGreaterThan(400_000);
  expect(await bytesSent(() => mustWrite(store, { ...long, ...change, version: 2 }))).toBeLessThan(most);
});

test('the runs of a conversation share their instructions, tools and history, even as its start is cut', async () => {
  const store = openPostgres(server.url, { schema: 'ace' });
  const { history, ...opening } = longOpening(240);
  const runs = range(20).map((index) =>
    run(`run-${index}`, { ...opening, history: history.slice(2 * index, 2 * index + 200) }),
  );
  const sent = await bytesSent(() => mustWrite(store, ...runs));
  // The messages at either end of each run's history are in slices of its own.
  const most = JSON.stringify(runs).length / 5;
  expect(sent).toBeLessThan(most);
  expect(await bytesHeld(server.url)).toBeLessThan(most);
  expect(await store.listRuns(name, { limit: 20 })).toEqual(runs.toReversed());
});

test('writers that race to take and drop the same pieces never deadlock, and leave none behind', async () => {
  // The store retries a deadlock, so only the driver's answers show one.
  const sent = vi.spyOn(pg.Client.prototype, 'query');
  onTestFinished(() => sent.mockRestore());

  async function comeAndGo(store: Store, racer: number): Promise<void> {
    const scope = [`tenant-${racer}`];
    for (const round of range(8)) {
      // Half the racers name the same pieces in the opposite order.
      const steps = range(200).map((index) => longStep(`${racer % 2 ? index : 199 - index}`));
      const first = run('run', { scope, steps });
      const history = opening.history.slice(racer + round);
      const second = { ...first, ...opening, version: 2, history, steps: steps.slice(100) };
      for (const record of [first, second]) {
        await mustWrite(store, record);
        expect(await store.readRun({ name, scope }, 'run')).toEqual(record);
      }
      const { version } = await store.readPlaybook({ name, scope }, 0);
      if (round % 2) await store.deleteScope({ name, scope });
      else await store.commit({ name, scope }, commit(version, { erase: erasure({ runIds: ['run'] }) }));
    }
  }
  await Promise.all(range(6).map((racer) => comeAndGo(openPostgres(server.url, { schema: 'racing' }), racer)));

  expect(sent.mock.settledResults.filter(({ type }) => type === 'rejected')).toEqual([]);
  expect(await server.query('select from racing.ace_pieces')).toEqual([]);
});

test('an erasure that waits for a block holds no piece meanwhile', async () => {
  const store = openPostgres(server.url, { schema: 'waiting' });
  await mustWrite(store, run('erased', opening), run('shown', { block: block('shown') }));
  const other = new pg.Client(server.url);
  await other.connect();
  onTestFinished(() => other.end());
  // As a new run does, which takes its block and then its pieces.
  await other.query('begin; select from waiting.ace_blocks for update');
  const erased = store.commit(key, commit(0, { erase: erasure({ runIds: ['erased'], textIds: ['a'] }) }));
  await vi.waitUntil(async () => (await other.query('select from pg_locks where not granted')).rowCount, 30_000);
  await other.query('select from waiting.ace_pieces for update nowait; commit');
  expect(await erased).toBe(true);
});

test('a read whose pieces are replaced under it gives the newer run', async () => {
  const pool = new pg.Pool({ connectionString: server.url });
  onTestFinished(() => pool.end());
  const [reader, writer] = [pool, server.url].map((to) => openPostgres(to, { schema: 'torn' })) as [Store, Store];
  const runAt = (version: number): RunRecord => run('run', { version, steps: [longStep(`${version}`)] });
  await mustWrite(reader, runAt(1));
  // The first connection reads the row, and the second its pieces.
  const connect = pool.connect.bind(pool);
  vi.spyOn(pool, 'connect')
    .mockImplementationOnce(() => connect())
    .mockImplementationOnce(() => mustWrite(writer, runAt(2)).then(() => connect()));
  expect(await reader.readRun(key, 'run')).toEqual(runAt(2));
});

test('a role without DDL rights is told what to do at an upgrade, and works once it is granted the new table', async () => {
  const openAs = (url: string): Store => openPostgres(url, { schema: 'upgraded' });
  const grant = 'grant select, insert, update, delete on all tables in schema upgraded to app';
  const old = run('old', { input: 'My kettle leaks.' });
  await mustWrite(openAs(server.url), old);
  await server.query(`
    set search_path = upgraded; ${backToFormat1};
    create role app login password 'app'; grant usage on schema upgraded to app; ${grant}`);

  const app = openAs(server.url.replace(`postgres:${password}`, 'app:app'));
  await expect(app.readRun(key, 'old')).rejects.toThrow('Open it once with a role that may create the schema');
  expect(await openAs(server.url).readRun(key, 'old')).toEqual(old);
  await expect(app.writeRun(name, run('new', opening))).rejects.toThrow('grant this role the use of its tables');
  await server.query(grant);
  await mustWrite(app, run('new', opening));
  const found = await createAce({ name, store: app, learning: 'off' }).runs.list({ query: 'kettle' });
  expect(found).toMatchObject([{ id: 'old' }]);
  expect(await server.query('select rowid from upgraded.ace_run_terms')).toHaveLength(2);
  expect(await app.deleteScope(key)).toBe(2);
});
