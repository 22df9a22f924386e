import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { key, name, run } from '../../../core/src/testing/conformance/records.ts';
import { bystander, erasures, marker } from '../../test/erasures.ts';
import { openDirectly, openStore, temporaryFile } from '../../test/temporary-files.ts';

function wordsIn(file: string): string[] {
  const bytes = Buffer.concat(readdirSync(dirname(file)).map((each) => readFileSync(join(dirname(file), each))));
  return [marker, bystander].filter((word) => bytes.includes(word));
}

test.each(erasures)('after %s, the text is in neither the open file nor its log', async (_, plant) => {
  const file = temporaryFile();
  const erase = await plant(openStore(file));
  expect(wordsIn(file)).toEqual([marker, bystander]);
  await erase();
  expect(wordsIn(file)).toEqual([bystander]);
});

test('a reader that holds on to erased text is reported, and the text goes with the next write after it', async () => {
  const file = temporaryFile();
  const store = openStore(file, { lockTimeoutMs: 0 });
  await store.writeRun(name, run('run', { input: marker }));
  const reader = openDirectly(file);
  reader.exec('begin; select * from ace_runs');
  await expect(store.deleteScope(key)).rejects.toThrow('their text stays in its files');
  reader.exec('commit');
  await store.reserveNumbers(name, 1);
  expect(wordsIn(file)).toEqual([]);
});

test('without vacuum the file keeps its size, and the log is still emptied', async () => {
  const file = temporaryFile();
  const store = openStore(file, { vacuum: false });
  await store.writeRun(name, run('run', { input: marker.repeat(100_000) }));
  await store.deleteScope(key);
  expect([wordsIn(file), readFileSync(file).length > 600_000]).toEqual([[], true]);
});
