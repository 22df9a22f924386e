import { AceError } from '@ace/core';

// The primary result codes of https://sqlite.org/rescode.html.
const busy = 5;
const notADatabase = 26;
const advice = new Map<number, string>([
  [busy, 'stayed locked by another connection. End that transaction, or raise lockTimeoutMs'],
  [8, 'is not writable. Check the permissions of the file and its folder'],
  [11, 'is damaged. Restore it from a backup'],
  [13, 'cannot grow, because the disk is full'],
  [14, 'cannot be opened. Check the path, and the permissions of the file and its folder'],
]);

function resultCodeOf(error: unknown): number {
  return error instanceof Error && 'errcode' in error ? Number(error.errcode) & 0xff : 0;
}

export class LogInUse extends Error {}

export function isBusy(error: unknown): boolean {
  return error instanceof LogInUse || resultCodeOf(error) === busy;
}

export function notADatabaseError(subject: string, cause?: unknown): AceError {
  const message = `${subject} is not a SQLite database. It was left untouched. Choose another path.`;
  return new AceError('incompatible-store', message, { cause });
}

export function oldNodeError(): AceError {
  const message = `sqliteStore needs Node 22.16, or 24 or later, for SQLite with FTS5. This is ${process.version}.`;
  return new AceError('missing-dependency', message);
}

export function explainError(cause: unknown, subject: string): AceError {
  if (cause instanceof LogInUse) {
    const problem =
      "deleted the records, but their text stays in its files until another connection's transaction ends";
    return new AceError('store-failed', `${subject} ${problem}.`);
  }
  if (String(cause).endsWith('no such module: fts5')) return oldNodeError();
  const code = resultCodeOf(cause);
  if (code === notADatabase) return notADatabaseError(subject, cause);
  const problem = advice.get(code) ?? `failed: ${cause instanceof Error ? cause.message : String(cause)}`;
  return new AceError('store-failed', `${subject} ${problem}.`, { cause });
}
