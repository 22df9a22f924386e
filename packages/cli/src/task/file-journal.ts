import { hash } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Journal } from '@ace/core';
import { fileError } from '../shared/errors.ts';

export interface FileJournal extends Journal {
  /** Whether an earlier run left anything in it. */
  isResumed: boolean;
  /** How many other runs in this folder are unfinished. */
  others: number;
  /** Keeps the file only for a run that is unfinished and has something to resume from. Says whether it did. */
  close(isFinished: boolean): boolean;
}

export const journalFolder = join('.ace', 'journals');

function readEntries(path: string): Map<string, string> {
  const entries = new Map<string, string>();
  const bytes = readFileSync(path);
  let start = 0;
  for (let end = bytes.indexOf('\n'); end !== -1; end = bytes.indexOf('\n', start)) {
    try {
      const [key, value] = JSON.parse(bytes.toString('utf8', start, end));
      if (typeof value === 'string') entries.set(key, value);
    } catch {
      // A damaged entry only means that its call is made again.
    }
    start = end + 1;
  }
  // The next entry would be lost too if it were appended to a line that a kill has torn.
  truncateSync(path, start);
  return entries;
}

/** `identity` is all that changes the results of a run. */
export function openJournal(cwd: string, identity: unknown, isFresh: boolean): FileJournal {
  const folder = join(cwd, journalFolder);
  const text = JSON.stringify(identity, (_, value) => (typeof value === 'bigint' ? String(value) : value));
  const path = join(folder, `${hash('sha256', text).slice(0, 24)}.jsonl`);
  const writing = <Result>(action: () => Result): Result => {
    try {
      return action();
    } catch (error) {
      throw fileError('write', `the journal in ${folder}`, error);
    }
  };

  const entries = writing(() => {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, '.gitignore'), '*\n');
    writeFileSync(path, '', { flag: isFresh ? 'w' : 'a', mode: 0o600 });
    return readEntries(path);
  });
  return {
    isResumed: entries.size > 0,
    others: readdirSync(folder).filter((name) => name.endsWith('.jsonl')).length - 1,
    get: (key) => entries.get(key),
    set(key, value) {
      // Synchronous, so that a kill cannot lose a call that was paid for.
      writing(() => appendFileSync(path, `${JSON.stringify([key, value])}\n`, { mode: 0o600 }));
      entries.set(key, value);
    },
    close(isFinished) {
      const isKept = !isFinished && entries.size > 0;
      if (!isKept) rmSync(path, { force: true });
      return isKept;
    },
  };
}
