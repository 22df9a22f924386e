import { expect, test } from 'vitest';
import {
  commit,
  erasure,
  key,
  longOpening,
  longStep,
  mustWrite,
  name,
  run,
} from '../../../core/src/testing/conformance/records.ts';
import { backToFormat1 } from '../../test/format-1.ts';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';

const piecesIn = (file: string): unknown[] => openDirectly(file).prepare('select hash from ace_pieces').all();
const long = run('run', { ...longOpening(40), input: 'A long question. '.repeat(400), steps: [longStep('a')] });

test('a small run is one row', async () => {
  const file = temporaryFile();
  const answer = 'A short answer. '.repeat(50);
  const small = { instructions: 'Be brief.', steps: [{ type: 'model' as const, text: answer }], output: answer };
  await mustWrite(openStore(file), run('run', small));
  expect(piecesIn(file)).toEqual([]);
});

test('a piece goes with its last use, however the runs go', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  const updatedAt = '2040-01-01T00:00:00.000Z';
  const twice = { ...long, steps: [longStep('same'), longStep('same')], updatedAt };
  await store.commit(key, commit(0, { runs: [long, { ...twice, id: 'erased' }, { ...twice, id: 'emptied' }] }));
  await mustWrite(store, { ...twice, scope: ['acme'] });
  expect(await store.writeRun(name, { ...twice, input: 'Refused. '.repeat(400) })).toBe(false);

  await store.expireRuns(name, updatedAt);
  const runs = [{ ...long, id: 'brief' }];
  await store.commit(key, commit(1, { runs, erase: erasure({ runIds: ['erased', 'brief'] }) }));
  await store.deleteScope({ name, scope: ['acme'] });
  expect(await store.listRuns(name, { limit: 5 })).toEqual([{ ...twice, id: 'emptied' }]);
  await mustWrite(store, run('emptied', { version: 2 }));
  expect(piecesIn(file)).toEqual([]);
});

test('a run that has lost a piece is refused rather than given in part, and can still be deleted', async () => {
  const file = temporaryFile();
  const store = openStore(file);
  await mustWrite(store, long);
  openDirectly(file).exec(`delete from ace_pieces where instr(value, 'A long question')`);
  await expect(store.readRun(key, 'run')).rejects.toMatchObject({ code: 'store-failed' });
  expect(await store.deleteScope(key)).toBe(1);
  expect(piecesIn(file)).toEqual([]);
});

test('a long run that format 1 kept in its row is read, and split by its next write', async () => {
  const file = temporaryFile();
  await mustWrite(openStore(file), run('run'));
  const database = openDirectly(file);
  database.exec(`drop trigger ace_run_terms_go; ${backToFormat1}`);
  database.prepare('update ace_runs set record = ?').run(JSON.stringify(long));

  const store = openStore(file);
  expect([await store.readRun(key, 'run'), piecesIn(file)]).toEqual([long, []]);
  await mustWrite(store, { ...long, version: 2 });
  expect(await store.readRun(key, 'run')).toEqual({ ...long, version: 2 });
  expect(piecesIn(file)).not.toEqual([]);
});
