import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

// Text rather than a file, which a bundler would leave behind.
const script = `
  const { file, lockTimeoutMs } = require('node:worker_threads').workerData;
  const database = new (require('node:sqlite').DatabaseSync)(file);
  try {
    database.exec('pragma busy_timeout = ' + lockTimeoutMs + '; pragma synchronous = full; vacuum; pragma wal_checkpoint');
  } finally {
    database.close();
  }`;

/**
 * Rewrites the file. `secure_delete` is not enough: when SQLite moves rows between pages, it can leave copies in a
 * page's unused middle. This takes time in proportion to the file's size, so it has a thread of its own.
 */
export async function vacuum(file: string, lockTimeoutMs: number): Promise<void> {
  const workerData = { file, lockTimeoutMs: Math.min(Math.ceil(lockTimeoutMs), 2 ** 31 - 1) };
  await once(new Worker(script, { eval: true, workerData, execArgv: ['--no-warnings'] }), 'exit');
}
