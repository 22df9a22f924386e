import { AceError, type Store } from '@ace/core';
import { assertKeys } from '@ace/core/adapter';
import type { Queries, Read } from '../store/database.ts';
import { decodeKey } from '../store/encoding.ts';
import { databaseOf } from '../store/sql-store.ts';
import { copyRuns, copyTable, keyedTables, listNames } from './copy-tables.ts';

export interface CopyReport {
  names: string[];
  /** Retired ones included. */
  bullets: number;
  revisions: number;
  runs: number;
}

/**
 * Copies everything in one SQL store to another, as it was at one moment and in one transaction. The target may
 * hold other names, but none of the source's. Both stay open.
 *
 * @example
 * await copyStore({ from: sqliteStore('ace.db'), to: postgresStore(url) });
 */
export async function copyStore(options: { from: Store; to: Store }): Promise<CopyReport> {
  assertKeys(options, ['from', 'to'], 'An option of copyStore');
  const [source, target] = [databaseOf(options.from), databaseOf(options.to)];
  if (!source || !target || source === target) {
    throw new AceError(
      'invalid-input',
      '`from` and `to` must be two stores made by sqliteStore, postgresStore or libsqlStore.',
    );
  }
  return source.snapshot(async (read) => {
    const names = await read(listNames);
    if (names.length === 0) throw new AceError('not-found', 'The source store is empty, so there is nothing to copy.');
    return target.write((queries) => copyAll(read, queries, names));
  });
}

async function copyAll(read: Read, target: Queries, names: string[]): Promise<CopyReport> {
  const existing = new Set(await listNames(target));
  const taken = names.filter((name) => existing.has(name));
  if (taken.length > 0) {
    const list = `"${taken.slice(0, 3).join('", "')}"${taken.length > 3 ? ` and ${taken.length - 3} more` : ''}`;
    throw new AceError('invalid-input', `The target store already holds data under ${list}. Nothing was copied.`);
  }
  const rows = new Map<string, number>();
  for (const table of keyedTables) rows.set(table, await copyTable(read, target, table));
  return {
    names: names.map(decodeKey),
    bullets: rows.get('ace_entries') ?? 0,
    revisions: rows.get('ace_revisions') ?? 0,
    runs: await copyRuns(read, target),
  };
}
