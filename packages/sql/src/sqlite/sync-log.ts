import { closeSync, fdatasync, openSync, realpathSync } from 'node:fs';
import { promisify } from 'node:util';

/**
 * `synchronous = full` is `normal` and a sync of the log after each commit, for which the app's thread would wait. So
 * that sync is ours to make. Only on Linux is Node's the same as SQLite's: on macOS it flushes the whole drive.
 */
export const isLogOursToSync: boolean = process.platform === 'linux';

export interface Log {
  sync(): Promise<void>;
  close(): void;
}

/** It stays the same file while a connection is open. Closing it drops our locks on it, but SQLite holds none there. */
export function openLog(file: string): Log {
  const descriptor = openSync(`${realpathSync(file)}-wal`, 'r');
  return { sync: () => promisify(fdatasync)(descriptor), close: () => closeSync(descriptor) };
}
