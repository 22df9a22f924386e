import { sql } from 'kysely';
import type { Queries } from '../store/database.ts';
import { checkFormat } from '../store/migrate.ts';

/**
 * Each write leaves a receipt, so that a retry can tell whether a commit whose answer was lost took effect.
 * `pg_xact_status` could not: after a crash or a failover, a lost transaction's id is given to another.
 */
export interface Receipt {
  issued_at: number;
  id: string;
}

/** Far longer than a write is retried, or than clocks differ. */
const keepMs = 3_600_000;

const withReceipts = (queries: Queries) => queries.$extendTables<{ ace_receipts: Receipt }>();

export const newReceipt = (): Receipt => ({ issued_at: Date.now(), id: crypto.randomUUID() });

export async function createReceipts(queries: Queries): Promise<void> {
  await sql`create table ace_receipts (issued_at bigint, id uuid, primary key (issued_at, id))`.execute(queries);
}

/**
 * False if an earlier attempt committed. If that one is still under way, this waits for its end. It checks the format
 * in the same round trip, since a newer version may have migrated the schema since it was opened.
 */
export async function leaveReceipt(queries: Queries, receipt: Receipt, subject: string): Promise<boolean> {
  const row = await withReceipts(queries)
    .insertInto('ace_receipts')
    .values(receipt)
    .onConflict((conflict) => conflict.doNothing())
    .returning((row) => row.selectFrom('ace_format').select('version').as('format'))
    .executeTakeFirst();
  if (row) checkFormat(row.format ?? undefined, subject);
  return row !== undefined;
}

export async function dropOldReceipts(queries: Queries, limit: number): Promise<void> {
  const old = withReceipts(queries)
    .selectFrom('ace_receipts')
    .select(sql`ctid`.as('ctid'))
    .where('issued_at', '<', Date.now() - keepMs)
    .orderBy('issued_at')
    .limit(limit)
    .forUpdate()
    .skipLocked();
  await withReceipts(queries).deleteFrom('ace_receipts').where(sql<boolean>`ctid = any (array ${old})`).execute();
}
