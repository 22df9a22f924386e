import { appendFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/run-cli.ts';
import { journalFolder, openJournal } from './file-journal.ts';

test('survives a torn last line, and is private', () => {
  const cwd = temporaryFolder();
  openJournal(cwd, 'run', false).set('a', 'één\ntwee');
  const path = join(
    cwd,
    journalFolder,
    readdirSync(join(cwd, journalFolder)).find((name) => name.endsWith('.jsonl')) ?? '',
  );
  expect(statSync(path).mode & 0o777).toBe(0o600);
  appendFileSync(path, '["b","to');
  openJournal(cwd, 'run', false).set('c', 'three');

  const journal = openJournal(cwd, 'run', false);
  expect(['a', 'b', 'c'].map(journal.get)).toEqual(['één\ntwee', undefined, 'three']);
  expect(openJournal(cwd, 'other', false)).toMatchObject({ isResumed: false, others: 1 });
  expect(openJournal(cwd, 'run', true).get('a')).toBeUndefined();
});
