import { rmSync } from 'node:fs';

/** For `--fresh`. SQLite keeps recent writes in two files beside the database. */
export function removeDatabase(file: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(file + suffix, { force: true });
}
