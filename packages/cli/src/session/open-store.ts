import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { memoryStore, type Store } from '@ace/core';
import { CliError, usageError } from '../shared/errors.ts';

const howToBegin = `To begin, make one in any of these ways:
  ace add "Quote prices in euros."                 write a first lesson
  ace learn conversations.jsonl --model local      learn from past conversations
  ace train --data examples.csv --model local      learn from examples
  createAce({ name, model, store: sqliteStore('ace.db') })    learn in your app`;

const isPostgresUrl = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** Without a URL's password and parameters. */
export function describeStore(location: string): string {
  if (!isPostgresUrl(location)) return location;
  const url = URL.parse(location);
  return url ? `${url.protocol}//${url.host}${url.pathname}` : 'PostgreSQL';
}

export async function openStore(location: string, cwd: string, create: boolean | 'in memory'): Promise<Store> {
  if (isPostgresUrl(location)) {
    const { postgresStore } = await import('@ace/sql/postgres');
    return postgresStore(location);
  }
  if (location.trim() === '' || /^[a-z][\w+]+:\/\//i.test(location)) {
    throw usageError('The store must be the path of a SQLite file, or a postgres:// URL.');
  }
  const path = resolve(cwd, location);
  if (create === 'in memory' && !existsSync(path)) return memoryStore();
  if (!create && !existsSync(path)) {
    throw new CliError(
      `There is no store at ${path}. If you have one, name it with --store or ACE_STORE.\n${howToBegin}`,
    );
  }
  const { sqliteStore } = await import('@ace/sql/sqlite');
  return sqliteStore(path);
}
