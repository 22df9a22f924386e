export { libsqlStore } from './libsql-store.ts';
