import type { Store } from '@ace/core';
import { teaching } from './fill-runs.ts';
import { lessons, lostVoucher, openShop, stagingFile } from './shop.ts';

/** What comes from elsewhere: past conversations, and another store's lessons. */
export async function fillImports(store: Store): Promise<void> {
  await teaching(store, lessons.vouchers).runs.import([1, 2, 3, 4].map(lostVoucher));
  await openShop(store).sync(stagingFile('Greet by the first name.'));
}
