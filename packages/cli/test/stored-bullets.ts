import { join } from 'node:path';
import { type Bullet, createAce } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';

export async function storedBullets(cwd: string, { name = 'default', scope = [] as string[] } = {}): Promise<Bullet[]> {
  const store = sqliteStore(join(cwd, 'ace.db'));
  try {
    return (await createAce({ name, store, learning: 'off' }).playbook(scope).get()).bullets;
  } finally {
    await store.close();
  }
}
