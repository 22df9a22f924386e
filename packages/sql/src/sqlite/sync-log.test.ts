import { fdatasync, fstatSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { openStore, temporaryFile } from '../../test/temporary-files.ts';
import { isLogOursToSync } from './sync-log.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, fdatasync: vi.fn(fs.fdatasync) };
});

describe.runIf(isLogOursToSync)('a write', () => {
  test('is acknowledged only once the log of the real file is on disk', async () => {
    const [file, link] = [temporaryFile(), temporaryFile()];
    await openStore(file).reserveNumbers('support', 1);
    symlinkSync(file, link);
    const sync = Promise.withResolvers<{ inode: number; end(): void }>();
    vi.mocked(fdatasync).mockImplementationOnce((descriptor, done) =>
      sync.resolve({ inode: fstatSync(descriptor).ino, end: () => done(null) }),
    );

    const write = openStore(link).reserveNumbers('support', 1);
    const { inode, end } = await sync.promise;
    expect(inode).toBe(statSync(`${file}-wal`).ino);
    expect(await Promise.race([write, setImmediate('waiting')])).toBe('waiting');
    end();
    expect(await write).toBe(2);
  });

  test('goes on when the path that the store was opened by has gone', async () => {
    const [file, link] = [temporaryFile(), temporaryFile()];
    await openStore(file).reserveNumbers('support', 1);
    symlinkSync(file, link);
    const store = openStore(link);
    await store.reserveNumbers('support', 1);
    rmSync(link);
    expect(await store.reserveNumbers('support', 1)).toBe(3);
  });

  test('fails if the disk does', async () => {
    vi.mocked(fdatasync).mockImplementationOnce((_, done) => done(new Error('EIO')));
    await expect(openStore(temporaryFile()).reserveNumbers('support', 1)).rejects.toMatchObject({
      code: 'store-failed',
    });
  });
});
