import { expect, test } from 'vitest';
import { importPeer } from './import-peer.ts';

test('names the package to install', async () => {
  const name = 'an-absent-peer';
  await expect(importPeer(name, () => import(name))).rejects.toMatchObject({
    code: 'missing-dependency',
    message: 'The package an-absent-peer is not installed. Run: npm install an-absent-peer',
  });
});
