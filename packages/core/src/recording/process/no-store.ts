import { thisProcess } from './shared.ts';

/**
 * Says that what is learned will be lost, when there first is something to lose. It is no `error` event, as nothing has
 * failed, and comes once for each name in a process, as a test suite makes an `Ace` for each test.
 */
export function warnOfNoStore(name: string): void {
  const process = thisProcess();
  process.storeless ??= new Set();
  if (process.storeless.has(name)) return;
  process.storeless.add(name);
  const remedy = "Pass `store: sqliteStore('ace.db')`, or `store: memoryStore()` if that is meant.";
  console.warn(`[ace] "${name}" has no store, so all that it learns is lost when this process ends. ${remedy}`);
}
