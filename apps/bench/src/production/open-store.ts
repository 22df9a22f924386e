import type { Store } from '@ace/core';

export const isPostgres = (location: string): boolean => location.startsWith('postgres://');

/** A `label` opens a second, separate store beside the first. */
export async function openStore(location: string, label = ''): Promise<Store> {
  if (isPostgres(location)) {
    return (await import('@ace/sql/postgres')).postgresStore(location, { schema: `ace${label}` });
  }
  return (await import('@ace/sql/sqlite')).sqliteStore(`${location}${label}`);
}
