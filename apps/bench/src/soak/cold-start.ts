// Prints the milliseconds that a new process waits for its first playbook, once its imports are done.
import { createAce } from '@ace/core';
import { openStore } from '../production/open-store.ts';

const [location = '', label] = process.argv.slice(2);
const store = await openStore(location, label);
const ace = createAce({ name: 'soak', store, learning: 'off', deadlineMs: 60_000 });
const startedAt = performance.now();
const { playbookText } = await ace.startRun({ input: 'A question' });
console.log(performance.now() - startedAt);
await store.close();
if (playbookText === '') throw new Error('The new process got no playbook.');
