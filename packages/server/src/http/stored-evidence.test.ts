import { sqliteStore } from '@ace/sql/sqlite';
import { onTestFinished } from 'vitest';
import { testStoredEvidence } from '../../test/stored-evidence.ts';

testStoredEvidence(() => {
  const store = sqliteStore(':memory:');
  onTestFinished(() => store.close());
  return store;
});
