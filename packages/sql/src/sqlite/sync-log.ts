import { closeSync, fdatasync, openSync, realpathSync } from 'node:fs';
import { promisify } from 'node:util';

/**
 * `synchronous = full` is `normal` and a sync of the log after each commit, for which the app's thread would wait. So
 * that sync is ours to make. Only on Linux is Node's the same as SQLite's: on macOS it flushes the whole drive.
 */
export const isLogOursToSync: boolean = process.platform === 'linux';

/** Closing a file drops this process's locks on it, but SQLite holds none on the log. */
export async function syncLog(file: string): Promise<void> {
  const descriptor = openSync(`${realpathSync.native(file)}-wal`, 'r');
  await promisify(fdatasync)(descriptor).finally(() => closeSync(descriptor));
}
