import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commit, key, mustCommit, name, range, run } from '../../../core/src/testing/conformance/records.ts';
import { bystander, bystanderTerm, erasures, indexAll, marker, markerTerm } from '../../test/erasures.ts';
import { forgetThroughCrashes, subjects } from '../../test/interrupted.ts';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';

function wordsIn(file: string, words = [marker, bystander]): string[] {
  const bytes = Buffer.concat(readdirSync(dirname(file)).map((each) => readFileSync(join(dirname(file), each))));
  return words.filter((word) => bytes.includes(word));
}

test.each(erasures)('after %s, the text is in neither the open file nor its log', async (way, plant) => {
  const file = temporaryFile();
  const store = openStore(file);
  const erase = await plant(store);
  await indexAll(store);
  const words = [marker, markerTerm, bystander, bystanderTerm];
  expect(wordsIn(file, words)).toEqual(words);
  await erase();
  if (way !== 'ace.forget') await store.scrub?.();
  expect(wordsIn(file, words)).toEqual([bystander, bystanderTerm]);
});

test('retention takes its runs out of the search index at once, without a rewrite of the file', async () => {
  const file = temporaryFile();
  const store = openStore(file, { vacuum: false });
  // Too few go for FTS5 to merge of its own accord.
  const kept = range(50).map((index) => run(`${index}`, { input: bystander, updatedAt: '2040-01-01T00:00:00.000Z' }));
  await mustCommit(store, commit(0, { runs: [run('old', { input: marker }), ...kept] }));
  await indexAll(store);
  const terms = [markerTerm, bystanderTerm];
  expect(wordsIn(file, terms)).toEqual(terms);
  await store.expireRuns(name, '2035-01-01T00:00:00.000Z');
  expect(wordsIn(file, terms)).toEqual([bystanderTerm]);
});

test.each(subjects)('forgetting %j is finished by the same call, after a crash between any slices', async (subject) => {
  const file = temporaryFile();
  await forgetThroughCrashes(openStore(file), subject);
  expect(wordsIn(file)).toEqual([bystander]);
});

test('retention rewrites the file a day after it first deleted, whichever process sweeps then', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const [file, start] = [temporaryFile(), Date.now()];
  async function shrinksAt(hours: number, input?: string): Promise<boolean> {
    vi.setSystemTime(start + hours * 3_600_000);
    const store = openStore(file);
    if (input) await store.writeRun(name, run('run', { input }));
    await store.expireRuns(name, '2100-01-01T00:00:00.000Z');
    expect(wordsIn(file)).toEqual([]);
    return readFileSync(file).length < 600_000;
  }
  const large = marker.repeat(100_000);
  expect([await shrinksAt(0, large), await shrinksAt(23, large), await shrinksAt(24)]).toEqual([false, false, true]);
  expect([await shrinksAt(25, large), await shrinksAt(48), await shrinksAt(49)]).toEqual([false, false, true]);
});

test("another connection's writes wait for a rewrite, and none is lost", async () => {
  const file = temporaryFile();
  const [store, other] = [openStore(file), openStore(file)];
  await store.writeRun(name, run('large', { input: bystander.repeat(1_000_000) }));
  let isScrubbed = false;
  const scrubbing = store.scrub?.().finally(() => (isScrubbed = true));
  let written = 0;
  for (; !isScrubbed; written += 1) {
    await other.writeRun(name, run(`run-${written}`));
    await other.readRun(key, 'large');
  }
  await scrubbing;
  expect(await store.listRuns(name, { limit: Number.POSITIVE_INFINITY })).toHaveLength(written + 1);
});

test('a reader that holds on to erased text is reported, and the text goes with the next write after it', async () => {
  const file = temporaryFile();
  const store = openStore(file, { lockTimeoutMs: 0 });
  await store.writeRun(name, run('run', { input: marker }));
  const reader = openDirectly(file);
  reader.exec('begin; select * from ace_runs');
  await store.deleteScope(key);
  await expect(store.scrub?.()).rejects.toThrow('their text stays in its files');
  reader.exec('commit');
  await store.reserveNumbers(name, 1);
  expect(wordsIn(file)).toEqual([]);
});

test('without vacuum the file keeps its size, and the log is still emptied', async () => {
  const file = temporaryFile();
  const store = openStore(file, { vacuum: false });
  await store.writeRun(name, run('run', { input: marker.repeat(100_000) }));
  await store.deleteScope(key);
  await store.scrub?.();
  expect([wordsIn(file), readFileSync(file).length > 600_000]).toEqual([[], true]);
});
