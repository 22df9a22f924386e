import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { AceError } from '@ace/core';
import envPaths from 'env-paths';
import { type ProgressListener, printProgress } from './progress.ts';

export interface CacheOptions {
  /** Defaults to `ACE_CACHE_DIR`, then to `ace` in the user's cache folder. */
  cacheDir?: string | undefined;
  /** Replaces the progress lines on stderr. */
  onProgress?: ProgressListener | undefined;
}

export interface Fetching {
  cacheDir: string;
  onProgress: ProgressListener;
  signal: AbortSignal;
}

export function fetchingFor(options: CacheOptions, signal: AbortSignal): Fetching {
  return {
    cacheDir: resolve(options.cacheDir || process.env.ACE_CACHE_DIR || envPaths('ace', { suffix: '' }).cache),
    onProgress: options.onProgress ?? printProgress(),
    signal,
  };
}

/**
 * The path of a cache entry, built first if it is absent. `build` fills a scratch folder and returns the file or
 * folder to keep. That takes its name by one rename, so an entry that exists is complete.
 */
export async function cached(
  entry: string,
  fetching: Fetching,
  build: (scratch: string) => Promise<string>,
): Promise<string> {
  const target = join(fetching.cacheDir, entry);
  if (existsSync(target)) return target;
  try {
    await mkdir(dirname(target), { recursive: true });
    const release = await acquireLock(target, fetching);
    try {
      if (!existsSync(target)) await rename(await build(await freshScratch(target)), target);
    } finally {
      await release();
    }
    return target;
  } catch (cause) {
    fetching.signal.throwIfAborted();
    if (existsSync(target)) return target;
    if (AceError.is(cause)) throw cause;
    const message = `Could not write ${target} (${String(cause)}). Free some space, or set ACE_CACHE_DIR.`;
    throw new AceError('download-failed', message, { cause });
  }
}

/** Resolves to a function that clears the scratch folders and releases the lock. */
async function acquireLock(target: string, { onProgress, signal }: Fetching): Promise<() => Promise<void>> {
  // Importing this installs signal handlers, which a warm start has no use for.
  const { lock } = await import('proper-lockfile');
  let isHeld = true;
  const onCompromised = (): void => {
    isHeld = false;
  };
  for (let attempt = 0; ; attempt++) {
    try {
      const release = await lock(target, { realpath: false, stale: 10_000, update: 2000, onCompromised });
      return async () => {
        // After a long suspension the lock, and the scratch folder beside it, may be another process's.
        if (isHeld) await removeScratch(target).finally(release);
      };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
    }
    if (attempt === 0) onProgress({ phase: 'wait', name: basename(target), doneBytes: 0, totalBytes: undefined });
    await setTimeout(200, undefined, { signal });
  }
}

async function freshScratch(target: string): Promise<string> {
  await removeScratch(target);
  return mkdtemp(`${target}.partial-`);
}

async function removeScratch(target: string): Promise<void> {
  for (const name of await readdir(dirname(target))) {
    if (!name.startsWith(`${basename(target)}.partial-`)) continue;
    await rm(join(dirname(target), name), { recursive: true, force: true });
  }
}
