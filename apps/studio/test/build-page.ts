import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** In a process of its own, since under a test's `NODE_ENV` Vite would bundle React's development build. */
export async function setup(): Promise<void> {
  const cwd = join(import.meta.dirname, '..');
  const env = { ...process.env, NODE_ENV: 'production' };
  await promisify(execFile)(process.execPath, ['node_modules/vite/bin/vite.js', 'build'], { cwd, env });
}
