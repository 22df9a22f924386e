import { createReadStream, createWriteStream, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Io } from '../shared/io.ts';

/** Gives `work` paths that can be read twice. A pipe is copied into a private folder, which is gone afterwards. */
export async function withFiles<Result>(
  io: Io,
  given: string[],
  work: (paths: string[]) => Promise<Result>,
): Promise<Result> {
  let folder: string | undefined;
  try {
    const paths: string[] = [];
    for (const name of given) {
      const path = resolve(io.cwd, name);
      if (name !== '-' && !statSync(path, { throwIfNoEntry: false })?.isFIFO()) {
        paths.push(io.cwd === process.cwd() ? name : relative('.', path));
        continue;
      }
      folder ??= mkdtempSync(join(tmpdir(), 'ace-learn-'));
      const copy = join(folder, `input-${paths.length + 1}`);
      await pipeline(name === '-' ? io.stdin : createReadStream(path), createWriteStream(copy), {
        signal: io.interrupted(),
      });
      paths.push(copy);
    }
    return await work(paths);
  } finally {
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}
