import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import type { Store } from '@ace/core';
import { onTestFinished } from 'vitest';
import { sqliteStore } from '../src/sqlite/index.ts';

// All of these are cleaned up when the current test ends.

export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'ace-sql-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function temporaryFile(): string {
  return join(temporaryFolder(), 'ace.db');
}

export function openStore(...parameters: Parameters<typeof sqliteStore>): Store {
  const store = sqliteStore(...parameters);
  onTestFinished(() => store.close());
  return store;
}

export function openDirectly(file: string): DatabaseSync {
  const database = new DatabaseSync(file);
  onTestFinished(() => database.close());
  return database;
}
