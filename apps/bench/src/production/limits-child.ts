// Runs under the memory cap of `limits`, and prints a line as each case ends.
import { type AceError, createAce } from '@ace/core';
import type { Setup } from './limits-case.ts';
import { playbookCases } from './limits-playbook.ts';
import { runCases } from './limits-runs.ts';
import { openStore } from './open-store.ts';

export interface CaseResult {
  limit: string;
  cpuMs: number;
  problem?: string | undefined;
}

const [location = '', characters, items] = process.argv.slice(2);
const store = await openStore(location);
const huge = Buffer.alloc(Number(characters), 'So many words. ').toString('latin1');
const many: Setup['many'] = (item) => new Array(Number(items)).fill(item);

for (const [index, [limit, check]] of Object.entries({ ...playbookCases, ...runCases }).entries()) {
  const errors: AceError[] = [];
  const open: Setup['open'] = (options) => {
    const ace = createAce({ name: `limit-${index}`, store, learning: 'external', deadlineMs: 60_000, ...options });
    ace.on('error', (error) => errors.push(error));
    return ace;
  };
  const before = process.cpuUsage();
  const problem = await check({ ace: open(), open, errors, huge, many }).then(
    () => undefined,
    (error: Error) => error.message.slice(0, 300),
  );
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ limit, cpuMs: Math.round((user + system) / 1000), problem } satisfies CaseResult));
}
await store.close();
