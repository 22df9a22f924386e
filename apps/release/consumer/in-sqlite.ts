import { sqliteStore } from '@ace/sql/sqlite';
import { learn } from './learn.js';

const store = sqliteStore('ace.db');
await learn(String(process.argv[2]), store);
await store.close();
