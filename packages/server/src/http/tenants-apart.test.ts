import { sqliteStore } from '@ace/sql/sqlite';
import { onTestFinished } from 'vitest';
import { testTenantsApart } from '../../test/tenants-apart.ts';

testTenantsApart(() => {
  const store = sqliteStore(':memory:');
  onTestFinished(() => store.close());
  return store;
});
